#pragma once

#include <map>
#include <span>
#include <vector>

#include "fika/model/program/class.hpp"

namespace fika::doubles {

/// Where a reference in a method comes from: a parameter, or the instruction that produced it.
struct Source {
    enum class Kind : std::uint8_t { parameter, instruction, unknown };

    Kind kind = Kind::unknown;
    std::uint32_t number = 0;  ///< The parameter's slot, or the instruction's offset.

    auto operator<=>(const Source&) const = default;
};

/// Sorted. Empty for null and for a primitive.
using Sources = std::vector<Source>;

/// The sources of what one method passes on, stores and returns.
struct MethodValues {
    explicit MethodValues(const program::Method& method);

    /// By slot, for a call, an `invokedynamic` or a store into a field. A receiver is the first.
    [[nodiscard]] std::span<const Sources> operands_at(classfile::Offset offset) const;
    /// The class that an instruction's result is cast to, or nothing.
    [[nodiscard]] std::string_view cast_of(classfile::Offset offset) const;

    std::map<classfile::Offset, std::vector<Sources>> operands;
    std::map<classfile::Offset, std::string_view> casts;
    Sources returned;
};

}  // namespace fika::doubles
