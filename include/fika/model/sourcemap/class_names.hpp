#pragma once

#include <string_view>

#include "fika/model/program/program.hpp"

/// How the source names the classes that a class file mentions.
namespace fika::source {

/// `Inner` for `pkg/Outer$Inner`, according to `witness`. Empty for an anonymous class.
std::string_view simple_name(const classfile::ClassFile& witness, std::string_view name);

/// What follows `new` where the class is instantiated: for an anonymous class, the name of its supertype.
std::string_view instantiated_name(const program::Class& type);

/// Declared in code rather than as a member: anonymous classes too.
bool is_local(const program::Class& type);

/// The project class that `type` is declared in, or null.
const program::Class* outer_class(const program::Program& program, const program::Class& type);
const program::Class& outermost_class(const program::Program& program, const program::Class& type);

}  // namespace fika::source
