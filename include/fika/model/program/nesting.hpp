#pragma once

#include <string>
#include <string_view>

#include "fika/model/program/program.hpp"

namespace fika::program {

/// The class that `name` is declared in, according to what `witness` records. Empty for a top-level class.
std::string_view enclosing_class(const classfile::ClassFile& witness, std::string_view name);

/// `pkg.Outer.Inner`, `pkg.Outer.1`, `pkg.Outer.1Local`. A `$` that is part of a name stays.
/// `witness` is a class that mentions `name`; it tells the nesting of a class that is missing.
std::string dotted_name(const Program& program, std::string_view name, const Class* witness = nullptr);

/// Whether code in the same package can write the class's name: at no level is it private, local, anonymous or
/// compiler-made.
bool is_nameable(const Program& program, const Class& type);

}  // namespace fika::program
