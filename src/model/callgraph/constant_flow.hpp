#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fika/model/program/class.hpp"

namespace fika::callgraph {

/// What is certain about one value, as far as reflection cares.
struct Constant {
    enum class Kind : std::uint8_t {
        unset,  ///< Nothing has flowed here yet.
        null,
        integer,
        text,
        type,         ///< A `Class`: `text` is its descriptor.
        types,        ///< A `Class[]`: `number` tells it from other arrays, and an empty part is not known.
        method_type,  ///< `text` is a method descriptor.
        member,       ///< A `Method`, `Constructor` or `MethodHandle`: owner, name and descriptor in `parts`.
        unknown,
    };

    Kind kind = Kind::unknown;
    std::int32_t number = 0;
    std::string text;
    std::vector<std::string> parts;

    bool operator==(const Constant&) const = default;

    /// Widens this to cover `other` as well, and says whether that changed it.
    bool join(const Constant& other);
};

/// Gives the value that a call or field read produces from its operands, one for each stack slot, and sees every
/// store to a field. It must be monotonic, and is called last with the final operands.
using Transfer = std::function<Constant(const classfile::Instruction&, std::span<const Constant>)>;

/// Propagates constants through the stack and locals of a method until nothing changes. False if its stack does not
/// add up, in which case what `transfer` saw means nothing.
bool propagate_constants(const program::Method& method, const Transfer& transfer);

}  // namespace fika::callgraph
