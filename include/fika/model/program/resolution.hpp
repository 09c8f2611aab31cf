#pragma once

#include "fika/model/program/program.hpp"

namespace fika::program {

/// What a reference means, by the JVM's rules (JVMS 5.4.3).
template <typename Member>
struct Resolved {
    const Member* member = nullptr;
    /// The class that declares it. With no member: the missing class that would have to, or empty if none is missing.
    std::string_view owner;
};

Resolved<Method> resolve_method(const Program& program, const classfile::MemberRef& ref);
Resolved<classfile::FieldInfo> resolve_field(const Program& program, const classfile::MemberRef& ref);

/// The method that runs when `declared` is called on a `receiver` (JVMS 5.4.6). It may be abstract. Null if no class
/// that can be loaded has it. Pass a null `declared` where only the selector is known.
const Method* select_method(const Program& program, const Class& receiver, const Selector& selector,
                            const Method* declared = nullptr);

/// For when there is no JDK to ask.
bool is_method_of_object(const Selector& selector);

}  // namespace fika::program
