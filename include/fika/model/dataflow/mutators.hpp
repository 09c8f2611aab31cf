#pragma once

#include <cstdint>
#include <optional>

#include "fika/input/classfile/constant_pool.hpp"

namespace fika::dataflow {

enum class Mutation : std::uint8_t {
    none,
    fills,  ///< It can give a new object a state, as `add` does. Those who build objects for tests want only these.
    other,  ///< It takes away or rearranges what is there, as `clear` and `sort` do.
};

/// What a method, to judge by its name, does to the object that it is called on.
Mutation mutation_by(const classfile::MemberRef& method);

/// Whether its result is a part or a view of that object, so that changing one changes the other.
bool is_view(const classfile::MemberRef& method);

/// The argument that a static method of the JDK changes, as `Arrays.fill` does its first.
std::optional<std::size_t> mutated_argument(const classfile::MemberRef& method);

}  // namespace fika::dataflow
