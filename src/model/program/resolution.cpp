#include "fika/model/program/resolution.hpp"

#include <algorithm>

namespace fika::program {
namespace {

constexpr std::string_view object = "java/lang/Object";

/// Of the interface methods that no other overrides, a default one if there is any.
const Method* most_specific_interface_method(const Program& program, const Lineage& lineage, const Selector& selector) {
    const std::uint32_t hash = selector.hash();
    std::vector<const Method*> candidates;
    for (const Class* type : lineage.interfaces) {
        const Method* method = type->find_method(selector, hash);
        if (method != nullptr && method->is_virtual()) candidates.push_back(method);
    }
    const Method* best = nullptr;
    for (const Method* candidate : candidates) {
        const bool overridden = std::ranges::any_of(candidates, [&](const Method* other) {
            return other != candidate && program.lineage(*other->owner).includes(*candidate->owner);
        });
        if (overridden) continue;
        if (!candidate->access().is_abstract()) return candidate;
        if (best == nullptr) best = candidate;
    }
    return best;
}

/// Without a JDK even Object is missing, but its members are known.
bool hides_members(std::string_view missing_superclass) {
    return !missing_superclass.empty() && missing_superclass != object;
}

bool is_final_method_of_object(const Selector& selector) {
    return (selector.name == "getClass" || selector.name == "wait" || selector.name.starts_with("notify")) &&
           is_method_of_object(selector);
}

std::string_view first_missing(const Lineage& lineage) {
    if (hides_members(lineage.missing_superclass)) return lineage.missing_superclass;
    return lineage.missing_interfaces.empty() ? std::string_view() : lineage.missing_interfaces.front();
}

/// A package-private method is overridden only in its package, or through an override there that widens it.
bool overrides(const Lineage& lineage, const Method& method, const Method& declared) {
    const std::string_view package = declared.owner->package();
    if (!declared.access().is_package_private() || method.owner->package() == package) return true;
    const auto above = std::ranges::find(lineage.classes, method.owner);
    return std::any_of(above, std::find(above, lineage.classes.end(), declared.owner), [&](const Class* type) {
        const Method* between = type->find_method(declared.selector());
        return between != nullptr && type->package() == package && !between->access().is_package_private();
    });
}

}  // namespace

bool is_method_of_object(const Selector& selector) {
    static constexpr Selector methods[] = {{"clone", "()Ljava/lang/Object;"},
                                           {"equals", "(Ljava/lang/Object;)Z"},
                                           {"finalize", "()V"},
                                           {"getClass", "()Ljava/lang/Class;"},
                                           {"hashCode", "()I"},
                                           {"notify", "()V"},
                                           {"notifyAll", "()V"},
                                           {"toString", "()Ljava/lang/String;"},
                                           {"wait", "()V"},
                                           {"wait", "(J)V"},
                                           {"wait", "(JI)V"}};
    return std::ranges::find(methods, selector) != std::end(methods);
}

Resolved<Method> resolve_method(const Program& program, const classfile::MemberRef& ref) {
    const Selector selector{ref.name, ref.descriptor};
    const std::string_view owner =
        ref.owner.starts_with('[') || is_final_method_of_object(selector) ? object : ref.owner;
    const Class* type = program.find(owner);
    if (type == nullptr) return {nullptr, owner};
    const std::uint32_t hash = selector.hash();
    if (const Method* method = type->find_method(selector, hash)) return {method, owner};
    if (ref.name == "<init>") return {};

    const Lineage& lineage = program.lineage(*type);
    for (const Class* superclass : lineage.classes) {
        const Method* method = superclass->find_method(selector, hash);
        // An interface has only the public methods of Object.
        if (method != nullptr && (!type->access().is_interface() || method->access().is_public())) {
            return {method, superclass->name()};
        }
    }
    if (lineage.missing_superclass == object && is_method_of_object(selector)) return {nullptr, object};

    const Method* method = most_specific_interface_method(program, lineage, selector);
    // A concrete class must get its abstract methods from somewhere, and only the missing superclass is left.
    const bool implemented_above = method != nullptr && method->access().is_abstract() &&
                                   !type->access().is_abstract() && hides_members(lineage.missing_superclass);
    if (method != nullptr && !implemented_above) return {method, method->owner->name()};
    return {nullptr, first_missing(lineage)};
}

Resolved<classfile::FieldInfo> resolve_field(const Program& program, const classfile::MemberRef& ref) {
    const Selector selector{ref.name, ref.descriptor};
    const Class* type = program.find(ref.owner);
    if (type == nullptr) return {nullptr, ref.owner};
    if (const classfile::FieldInfo* field = type->find_field(selector)) return {field, ref.owner};

    // The JVM tries each class's interfaces before its superclass.
    const Lineage& lineage = program.lineage(*type);
    for (const Class* superclass : lineage.classes) {
        if (const classfile::FieldInfo* field = superclass->find_field(selector)) return {field, superclass->name()};
        for (const Class* implemented : lineage.interfaces) {
            const classfile::FieldInfo* field = implemented->find_field(selector);
            if (field == nullptr) continue;
            const auto leads_there = [&](std::string_view name) {
                const Class* direct = program.find(name);
                return direct != nullptr && program.lineage(*direct).includes(*implemented);
            };
            if (std::ranges::any_of(superclass->file().interfaces, leads_there)) return {field, implemented->name()};
        }
    }
    return {nullptr, first_missing(lineage)};
}

const Method* select_method(const Program& program, const Class& receiver, const Selector& selector,
                            const Method* declared) {
    if (declared != nullptr && !declared->is_virtual()) return declared;
    const std::uint32_t hash = declared != nullptr ? declared->selector_hash : selector.hash();
    const Lineage& lineage = program.lineage(receiver);
    for (const Class* type : lineage.classes) {
        const Method* method = type->find_method(selector, hash);
        if (method == nullptr || !method->is_virtual()) continue;
        if (declared == nullptr || overrides(lineage, *method, *declared)) return method;
    }
    return most_specific_interface_method(program, lineage, selector);
}

}  // namespace fika::program
