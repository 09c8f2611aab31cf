#pragma once

#include "fika/model/program/program.hpp"

namespace fika::excerpts {

/// A void method that assigns a field of its object or class, or an element of one, or calls a mutator on one.
/// The bytecode decides, since it has no shadowed names and knows the types of receivers.
bool is_setter(const program::Program& program, const program::Method& method);

}  // namespace fika::excerpts
