#pragma once

#include "fika/program/program.hpp"

namespace fika::scenario {

/// A void method that assigns a field of its object or class, or an element of one, or calls a mutator on one.
/// The bytecode decides, since it has no shadowed names and knows the types of receivers.
bool is_setter(const program::Program& program, const program::Method& method);

}  // namespace fika::scenario
