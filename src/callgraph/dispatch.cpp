#include "dispatch.hpp"

#include <algorithm>

#include "fika/base/strings.hpp"
#include "fika/program/resolution.hpp"

namespace fika::callgraph {
namespace {

using program::Class;
using program::Method;

/// A supertype that is missing could declare anything that is visible from outside.
bool overrides_outside_project(const program::Lineage& lineage, const Method& method) {
    const auto declares = [&](const Class* type) {
        const Method* above = type->in_project() ? nullptr : type->find_method(method.selector());
        return above != nullptr && above->is_virtual();
    };
    if (std::ranges::any_of(lineage.classes, declares) || std::ranges::any_of(lineage.interfaces, declares))
        return true;
    if (lineage.missing_superclass == "java/lang/Object" && program::is_method_of_object(method.selector()))
        return true;
    const bool hidden_class = !lineage.missing_superclass.empty() && lineage.missing_superclass != "java/lang/Object";
    return method.access().is_public() ? hidden_class || !lineage.missing_interfaces.empty()
                                       : hidden_class && method.access().is_protected();
}

}  // namespace

Dispatch::Dispatch(const program::Program& program, const Subtypes& subtypes, std::span<const ClassUses> classes,
                   const Workers& workers)
    : program_(program), subtypes_(subtypes), classes_(classes) {
    const auto called_by_class = workers.map(classes.size(), [&](std::size_t at) {
        std::vector<const Symbol*> called;
        for (const Use& use : classes[at].uses()) {
            if (use.operation == Operation::virtual_call) called.push_back(use.symbol);
        }
        sort_unique(called);
        std::erase_if(called, [&](const Symbol* symbol) { return !is_dispatched(*symbol); });
        return called;
    });
    std::vector<const Symbol*> distinct;
    for (const auto& called : called_by_class) {
        for (const Symbol* symbol : called) {
            if (groups_.emplace(symbol->named, GroupId(classes.size() + distinct.size())).second)
                distinct.push_back(symbol);
        }
    }
    members_ = workers.map(classes.size() + distinct.size(), [&](std::size_t at) {
        auto members =
            at < classes.size() ? find_callbacks(*program.classes()[at]) : find_targets(*distinct[at - classes.size()]);
        sort_unique(members);
        return members;
    });
}

bool Dispatch::is_dispatched(const Symbol& called) const {
    if (called.method != nullptr && (!called.method->is_virtual() || called.method->access().is_final())) return false;
    const auto receivers = subtypes_.below(called.named.owner);
    // The common case: a project class with no subclass that declares the method itself.
    const bool alone = receivers.size() == 1 && called.method != nullptr && called.method->owner == receivers[0];
    return !receivers.empty() && !alone;
}

GroupId Dispatch::targets_of(const Symbol& called) const {
    const GroupId* group = is_dispatched(called) ? lookup(groups_, called.named) : nullptr;
    return group != nullptr ? *group : GroupId();
}

std::vector<program::MethodId> Dispatch::find_targets(const Symbol& called) const {
    std::vector<program::MethodId> members;
    // Abstract classes count as receivers, since a test can extend them.
    for (const Class* receiver : subtypes_.below(called.named.owner)) {
        add_selected(*receiver,
                     select_method(program_, *receiver, {called.named.name, called.named.descriptor}, called.method),
                     members);
    }
    return members;
}

std::vector<program::MethodId> Dispatch::find_callbacks(const Class& type) const {
    std::vector<program::MethodId> members;
    if (type.access().is_abstract()) return members;
    const program::Lineage& lineage = program_.lineage(type);
    for (const auto* supertypes : {&lineage.classes, &lineage.interfaces}) {
        for (const Class* supertype : *supertypes) {
            if (!supertype->in_project()) continue;
            for (const Method& method : supertype->methods()) {
                if (!method.is_virtual() || method.access().is_package_private() ||
                    !overrides_outside_project(lineage, method))
                    continue;
                add_selected(type, select_method(program_, type, method.selector()), members);
            }
        }
    }
    return members;
}

void Dispatch::add_selected(const Class& receiver, const Method* selected,
                            std::vector<program::MethodId>& members) const {
    for (unsigned depth = 0; selected != nullptr && selected->owner->in_project() && depth < deepest_forwarding;
         ++depth) {
        const ClassUses& owner = classes_[selected->owner->id().index()];
        if (owner.role(selected->id) != Role::forwarder) {
            if (!selected->code().bytecode.empty()) members.push_back(selected->id);
            return;
        }
        // A bridge calls on the same receiver. Any other call in it boxes an argument.
        const auto uses = owner.uses_in(selected->id);
        const auto passed = std::ranges::find_if(uses, [](const Use& use) {
            return use.symbol->method != nullptr && use.symbol->method->owner->in_project();
        });
        if (passed == uses.end()) return;
        selected = passed->symbol->method;
        if (passed->operation == Operation::virtual_call)
            selected = select_method(program_, receiver, selected->selector(), selected);
    }
}

}  // namespace fika::callgraph
