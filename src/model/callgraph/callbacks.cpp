#include "fika/model/callgraph/callbacks.hpp"

#include <algorithm>

#include "fika/model/program/resolution.hpp"
#include "fika/model/program/subtypes.hpp"

namespace fika::callgraph {
namespace {

using program::Class;
using program::Method;

bool is_found_by_name(const Method& method) {
    static constexpr program::Selector hooks[] = {{"readObject", "(Ljava/io/ObjectInputStream;)V"},
                                                  {"readObjectNoData", "()V"},
                                                  {"readResolve", "()Ljava/lang/Object;"},
                                                  {"writeObject", "(Ljava/io/ObjectOutputStream;)V"},
                                                  {"writeReplace", "()Ljava/lang/Object;"}};
    return std::ranges::find(hooks, method.selector()) != std::end(hooks) ||
           (method.owner->access().is_enum() && method.name() == "values" && method.descriptor().starts_with("()"));
}

/// Without a JDK even Object is missing, but its members are known.
bool may_override_absent(const program::Lineage& lineage, const Method& method, CallbackRules rules) {
    const bool lacks_class = !lineage.missing_superclass.empty();
    if (lacks_class && rules.overrides_jdk && program::is_method_of_object(method.selector())) return true;
    if (!rules.may_override_missing) return false;
    const bool hidden_class = lacks_class && lineage.missing_superclass != "java/lang/Object";
    return hidden_class || (method.access().is_public() && !lineage.missing_interfaces.empty());
}

}  // namespace

std::vector<const Method*> callbacks_of(const program::Program& program, const Class& type, Side side,
                                        CallbackRules rules) {
    const auto is_inside = [&](const Class& one) {
        return side == Side::project ? one.in_project() : is_dependency(&one);
    };
    std::vector<const Class*> inside;
    std::vector<const Class*> outside;
    for_each_supertype(program, type, [&](const Class& supertype) {
        if (rules.overrides_jdk || supertype.origin() != program::Origin::platform)
            (is_inside(supertype) ? inside : outside).push_back(&supertype);
    });

    std::vector<const Method*> callbacks;
    const auto add_override = [&](const Method* method) {
        if (method == nullptr || !method->is_virtual() || method->access().is_package_private()) return;
        const Method* selected = select_method(program, type, method->selector(), method);
        if (selected != nullptr && is_inside(*selected->owner)) callbacks.push_back(selected);
    };
    // This asks from above, because most classes have only the few methods of Object there.
    for (const Class* caller : outside) {
        for (const Method& above : caller->methods()) {
            if (!above.is_virtual() || above.access().is_final()) continue;
            for (const Class* below : inside) add_override(below->find_method(above.selector(), above.selector_hash));
        }
    }
    const program::Lineage& lineage = program.lineage(type);
    const bool lacks_supertype = !lineage.missing_superclass.empty() || !lineage.missing_interfaces.empty();
    for (const Class* below : inside) {
        if (!lacks_supertype && !rules.found_by_name) break;
        for (const Method& method : below->methods()) {
            if (may_override_absent(lineage, method, rules)) add_override(&method);
            if (rules.found_by_name && is_found_by_name(method)) callbacks.push_back(&method);
        }
    }
    std::ranges::sort(callbacks, {}, [&](const Method* method) {
        return std::pair(std::ranges::find(inside, method->owner), method);
    });
    callbacks.erase(std::unique(callbacks.begin(), callbacks.end()), callbacks.end());
    return callbacks;
}

}  // namespace fika::callgraph
