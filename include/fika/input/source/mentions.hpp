#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fika/input/source/outline.hpp"

namespace fika::source {

/// What the bytecode tells about an instruction that uses a name.
struct Clue {
    std::optional<Line> line;  ///< None without a line table that fits the source.
    /// It is number `rank`, from 0, of `peers` instructions in its method with that name and `line`.
    std::size_t rank = 0;
    std::size_t peers = 1;
};

struct Place {
    MemberId member;
    Line line = 0;

    auto operator<=>(const Place&) const = default;
};

/// Those of `mentions`, which are sorted, that have this name.
std::span<const Mention> mentions_of(std::span<const Mention> mentions, Name name);

/// Where a reader sees the instruction, given the mentions of its name in its method. A line table does not say: javac
/// puts `new` on the line of a call among its arguments, and a field's use on the first line of its statement.
/// Empty if the clue's line is within reach of none. Without a line, it can be several places.
std::vector<Place> find_places(std::span<const Mention> mentions, const Clue& clue);

/// The mention nearest to a line. There must be one.
Place nearest_place(std::span<const Mention> mentions, Line line);

}  // namespace fika::source
