#pragma once

#include "fika/model/program/program.hpp"

/// What a test in Kotlin can call, although the class file marks it as made by the compiler.
namespace fika::reach {

/// A public inline function with a reified type.
bool is_public_reified(const program::Method& method);

/// For the method that fills in the default arguments of a public function or constructor, that one. Else null.
const program::Method* entry_point_behind_defaults(const program::Program& program, const program::Method& method);

}  // namespace fika::reach
