#include "dispatch.hpp"

#include <algorithm>

#include "fika/model/program/resolution.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::callgraph {
namespace {

using program::Class;
using program::Method;

bool has_missing_supertype(const program::Lineage& lineage) {
    return !lineage.missing_superclass.empty() || !lineage.missing_interfaces.empty();
}

/// A supertype that is missing could declare anything that is visible from outside.
bool may_override_missing(const program::Lineage& lineage, const Method& method) {
    if (lineage.missing_superclass == "java/lang/Object" && program::is_method_of_object(method.selector()))
        return true;
    const bool hidden_class = !lineage.missing_superclass.empty() && lineage.missing_superclass != "java/lang/Object";
    return method.access().is_public() ? hidden_class || !lineage.missing_interfaces.empty()
                                       : hidden_class && method.access().is_protected();
}

struct RefHash {
    std::size_t operator()(const classfile::MemberRef& ref) const {
        return hash_text(ref.owner, program::Selector{ref.name, ref.descriptor}.hash());
    }
};

}  // namespace

Dispatch::Dispatch(const program::Program& program, const Subtypes& subtypes, std::span<ClassUses> classes,
                   const Workers& workers)
    : program_(program), subtypes_(subtypes), classes_(classes) {
    HashMap<classfile::MemberRef, GroupId, RefHash> groups(classes.size() * 4);
    std::vector<const Symbol*> distinct;
    for (ClassUses& type : classes) {
        for (Symbol* symbol : type.dispatched()) {
            const auto [group, added] = groups.try_emplace(symbol->named, classes.size() + distinct.size());
            if (added) distinct.push_back(symbol);
            symbol->targets = group->second;
        }
    }
    members_ = workers.map(classes.size() + distinct.size(), [&](std::size_t at) {
        auto members =
            at < classes.size() ? find_callbacks(*program.classes()[at]) : find_targets(*distinct[at - classes.size()]);
        sort_unique(members);
        return members;
    });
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
    std::vector<const Class*> own;
    std::vector<const Class*> outside;
    for (const auto* supertypes : {&lineage.classes, &lineage.interfaces}) {
        for (const Class* supertype : *supertypes) (supertype->in_project() ? own : outside).push_back(supertype);
    }
    const auto add_override = [&](const Method* method) {
        if (method == nullptr || !method->is_virtual() || method->access().is_package_private()) return;
        add_selected(type, select_method(program_, type, method->selector(), method), members);
    };
    // Asked from above, because most classes have only the few methods of Object there.
    for (const Class* library_class : outside) {
        for (const Method& above : library_class->methods()) {
            if (!above.is_virtual() || above.access().is_final()) continue;
            for (const Class* below : own) add_override(below->find_method(above.selector(), above.selector_hash));
        }
    }
    if (!has_missing_supertype(lineage)) return members;
    for (const Class* below : own) {
        for (const Method& method : below->methods()) {
            if (may_override_missing(lineage, method)) add_override(&method);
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
