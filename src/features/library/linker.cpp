#include "linker.hpp"

#include "fika/model/program/resolution.hpp"

namespace fika::library {
namespace {

using callgraph::Means;
using callgraph::Operation;
using program::Class;
using program::Method;

Link link_of(Means means) {
    switch (means) {
        case Means::instruction: return Link::call;
        case Means::reflection: return Link::reflection;
        case Means::handle: return Link::function;
        case Means::look_up: return Link::look_up;
    }
    return Link::call;
}

bool has_default_method(const Class& type) {
    return std::ranges::any_of(type.methods(), [](const Method& method) {
        return !method.access().is_abstract() && !method.access().is_static();
    });
}

}  // namespace

std::vector<const Method*> initialisers_of_object(const program::Program& program, const Class& type) {
    std::vector<const Method*> initialisers;
    for_each_supertype(program, type, [&](const Class& supertype) {
        const Method* initialiser = is_dependency(&supertype) ? supertype.class_initialiser() : nullptr;
        if (initialiser != nullptr && (!supertype.access().is_interface() || has_default_method(supertype)))
            initialisers.push_back(initialiser);
    });
    return initialisers;
}

std::vector<const Method*> initialisers_of(const program::Program& program, const Class& type) {
    if (!type.access().is_interface()) return initialisers_of_object(program, type);
    const Method* own = is_dependency(&type) ? type.class_initialiser() : nullptr;
    if (own == nullptr) return {};
    return {own};
}

const Method* only_target(const program::Program& program, const Action& action) {
    const Method* method = action.method;
    if (method == nullptr) return nullptr;
    if (action.operation == Operation::call || !method->is_virtual() || method->access().is_final()) return method;
    return action.type->access().is_final() ? select_method(program, *action.type, method->selector(), method)
                                            : nullptr;
}

void Linker::perform(NodeId node, const Action& action) {
    const Source from{node, action.offset, link_of(action.means)};
    if (action.operation == Operation::instantiate) return create(from, *action.type);
    if (action.operation == Operation::static_field) return initialise(from, *action.type);

    // A handle or reflection makes the object itself, with no `new` before it.
    if (action.method->info->is_constructor() && action.means != Means::instruction) create(from, *action.type);
    if (const Method* target = only_target(program_, action)) return call(from, *target);
    call_virtual(from, *action.type, *action.method);
}

void Linker::call(const Source& from, const Method& method) {
    if (is_dependency(method.owner)) graph_.connect(from, method);
}

void Linker::call_virtual(const Source& from, const Class& named, const Method& resolved) {
    graph_.connect(from, receivers_.call(named, resolved));
}

void Linker::initialise(const Source& from, const Class& type) {
    const auto [known, added] = initialisers_.try_emplace(&type);
    if (added) known.value() = initialisers_of(program_, type);
    for (const Method* initialiser : known->second) graph_.connect(from.by(Link::initialisation), *initialiser);
}

void Linker::create_lambda(const Source& from, const Class& type) {
    for (const Method* initialiser : initialisers_of_object(program_, type))
        graph_.connect(from.by(Link::initialisation), *initialiser);
    create(from, type);
}

void Linker::create(const Source& from, const Class& type) {
    receivers_.add(type, assumption_);
    // Callbacks hang on the making of the object. Hung on calls of `Object.toString` or `Runnable.run`, they would
    // connect every such call to every class.
    NodeId& hub = callback_hubs_[&type];
    if (!hub) {
        hub = graph_.add_hub();
        for (const Method* callback : callbacks_of(program_, type))
            graph_.connect({hub, no_offset, Link::callback}, *callback);
    }
    graph_.connect(from, hub);
}

}  // namespace fika::library
