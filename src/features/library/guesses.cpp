#include "guesses.hpp"

namespace fika::library {
namespace {

using program::Class;
using program::Method;

bool returns_object(const Method& method) { return method.descriptor().ends_with(")Ljava/lang/Object;"); }

}  // namespace

void Guesses::note(const callgraph::UnresolvedReflection& call) {
    has_unresolved_reflection_ = true;
    if (call.api.name == "newInstance") new_factories_.push_back(call.method);
    if (call.api.name.starts_with("invoke")) invokers_.insert(call.method);
}

void Guesses::note(NodeId node, const Method& method, const Scan& scan) {
    for (const Mention& mention : scan.mentions) hints_.push_back({node, &method, mention});
    if (invokers_.contains(&method)) {
        for (const auto& [offset, text] : scan.words) words_.push_back({{node, offset, Link::guess}, text});
    }
    if (!returns_object(method)) return;
    for (const Action& action : scan.actions) {
        if (action.method == nullptr || !returns_object(*action.method)) continue;
        wrappers_[action.method].push_back(&method);
        if (factories_.contains(action.method)) new_factories_.push_back(&method);
    }
}

void Guesses::apply() {
    if (!has_unresolved_reflection_) return;
    find_factories();
    std::erase_if(hints_, [&](const Hint& hint) { return apply(hint); });
    for (const Word& word : words_) graph_.connect(word.from, hub_that_invokes(word.text));
    words_.clear();
}

void Guesses::find_factories() {
    while (!new_factories_.empty()) {
        const Method* factory = new_factories_.back();
        new_factories_.pop_back();
        const auto* wrappers = factories_.insert(factory).second ? lookup(wrappers_, factory) : nullptr;
        if (wrappers != nullptr) new_factories_.insert(new_factories_.end(), wrappers->begin(), wrappers->end());
    }
}

/// False if the hint says nothing yet, but may once more code is reached.
bool Guesses::apply(const Hint& hint) {
    const Mention& mention = hint.mention;
    const Source from{hint.node, mention.offset, Link::guess};
    if (mention.kind == Mention::Kind::cast) {
        if (!factories_.contains(mention.of_call != nullptr ? mention.of_call : hint.method)) return false;
        graph_.connect(from, hub_that_creates_any(*mention.type));
    } else if (mention.type != hint.method->owner) {  // A class names itself for its logger or its assertions.
        graph_.connect(from, hub_that_creates(*mention.type));
        for (const std::string& name : services_.providers(mention.type->name())) {
            const Class* provider = program_.find(name);
            if (is_dependency(provider)) graph_.connect(from, hub_that_creates(*provider));
        }
    }
    return true;
}

void Guesses::add_namesakes(const Class& type) {
    for (const Class* owner : program_.lineage(type).classes) {
        if (!is_dependency(owner) || !classes_with_namesakes_.insert(owner).second) return;
        for (const Method& method : owner->methods()) {
            if (method.access().is_abstract() || method.name().starts_with('<')) continue;
            Namesakes& namesakes = namesakes_[method.name()];
            namesakes.methods.push_back(&method);
            if (namesakes.hub) linker_.call({namesakes.hub}, method);
        }
    }
}

NodeId Guesses::hub_that_invokes(std::string_view name) {
    Namesakes& namesakes = namesakes_[name];
    if (namesakes.hub) return namesakes.hub;
    namesakes.hub = graph_.add_hub();
    for (const Method* method : namesakes.methods) linker_.call({namesakes.hub}, *method);
    return namesakes.hub;
}

NodeId Guesses::hub_that_creates(const Class& type) {
    NodeId& hub = class_hubs_[&type];
    if (hub) return hub;
    hub = graph_.add_hub();
    linker_.initialise({hub}, type);
    if (type.access().is_abstract()) return hub;
    linker_.create({hub}, type);
    add_namesakes(type);
    for (const Method& method : type.methods()) {
        if (method.info->is_constructor()) linker_.call({hub}, method);
    }
    return hub;
}

NodeId Guesses::hub_that_creates_any(const Class& type) {
    NodeId& hub = family_hubs_[&type];
    if (hub) return hub;
    hub = graph_.add_hub();
    for (const Class* subtype : subtypes_.concrete(type)) {
        // Nobody configures a class that they cannot name.
        if (subtype->access().is_public()) graph_.connect({hub}, hub_that_creates(*subtype));
    }
    return hub;
}

}  // namespace fika::library
