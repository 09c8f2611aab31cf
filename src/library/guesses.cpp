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
}

void Guesses::note(NodeId node, const Method& method, const Scan& scan) {
    for (const Mention& mention : scan.mentions) hints_.push_back({node, &method, mention});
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

NodeId Guesses::hub_that_creates(const Class& type) {
    NodeId& hub = class_hubs_[&type];
    if (hub) return hub;
    hub = graph_.add_hub();
    linker_.initialise({hub}, type);
    if (type.access().is_abstract()) return hub;
    linker_.create({hub}, type);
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
