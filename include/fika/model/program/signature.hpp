#pragma once

#include "fika/input/classfile/descriptor.hpp"
#include "fika/model/program/nesting.hpp"

namespace fika::program {

/// `int` or `a.B[]`, where `spell` gives the text for a class's name.
template <typename Spell>
std::string type_text(classfile::Type type, const Spell& spell) {
    std::string text = type.class_name().empty() ? std::string(type.primitive_name()) : spell(type.class_name());
    for (std::size_t left = type.dimensions(); left > 0; --left) text += "[]";
    return text;
}

/// `(int, a.B[])`.
template <typename Spell>
std::string parameter_list(std::string_view descriptor, const Spell& spell) {
    std::string text = "(";
    for (const classfile::Type type : classfile::parse_method_type(descriptor).parameters)
        text.append(text.size() > 1 ? ", " : "").append(type_text(type, spell));
    return text += ')';
}

/// `pkg.Outer.Inner.method(int, java.lang.String[])`. `witness` is a class that mentions the method.
inline std::string signature(const Program& program, const classfile::MemberRef& method, const Class* witness) {
    const auto spell = [&](std::string_view name) { return dotted_name(program, name, witness); };
    return spell(method.owner).append(".").append(method.name) + parameter_list(method.descriptor, spell);
}

inline std::string signature(const Program& program, const Method& method) {
    return signature(program, method.ref(), method.owner);
}

}  // namespace fika::program
