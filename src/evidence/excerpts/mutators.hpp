#pragma once

#include <optional>

#include "fika/input/classfile/constant_pool.hpp"

namespace fika::excerpts {

/// Whether a method, to judge by its name, changes the object that it is called on.
bool is_mutator(const classfile::MemberRef& method);

/// Whether its result is a part or a view of that object, so that changing one changes the other.
bool is_view(const classfile::MemberRef& method);

/// The argument that a static method of the JDK changes, as `Arrays.fill` does its first.
std::optional<std::size_t> mutated_argument(const classfile::MemberRef& method);

}  // namespace fika::excerpts
