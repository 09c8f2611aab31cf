#pragma once

#include <span>

#include "fika/execution/worker/compiler.hpp"
#include "fika/features/reduce/listing.hpp"
#include "fika/input/source/structure.hpp"

namespace fika::reduce {

/// A way to make a file shorter, in the numbers of its original lines.
struct Cut {
    enum class Kind : std::uint8_t {
        part,    ///< All of it.
        hollow,  ///< A method's body, but for one exit if it needs one.
        clause,  ///< An `else`, `catch` or `finally`.
        unwrap,  ///< All of a statement but one arm.
        line,
    };

    /// What trials have shown.
    enum class Record : std::uint8_t {
        untried,
        suspect,  ///< It may be why a batch was rejected, so it is tried alone.
        rejected,
    };

    Kind kind = Kind::line;
    source::PartId part;
    std::vector<source::Lines> spans;
    const source::Arm* arm = nullptr;  ///< Of a clause or unwrap.
    Line exit = 0;                     ///< The first line of the exit that a hollow keeps.
    bool is_fallback = false;          ///< A hollow that comes after better ones.
    bool is_guarded = false;           ///< A hollow whose exit lies inside another statement.
    Record record = Record::untried;

    [[nodiscard]] bool holds(Line line) const;
    [[nodiscard]] Kept applied_to(Kept kept) const;
};

/// In the order in which to try them: the whole before its parts, and uses before declarations.
std::vector<Cut> cuts_of_parts(const source::Structure& structure);

/// For each line of code that is no part by itself, from the last up.
std::vector<Cut> cuts_of_lines(const source::Structure& structure, Line line_count);

/// How many of `lines`, which are sorted, lie in `span`.
std::size_t count_within(const std::vector<Line>& lines, source::Lines span);

/// Those of `cuts`, which together left `candidate` of `file`, that the compiler's errors point to. One trial can so
/// expose many, where bisection needs several trials for each.
std::vector<Cut*> blame(std::span<Cut* const> cuts, std::span<const worker::CompileError> errors, const Listing& file,
                        const Kept& candidate, const source::Structure& structure);

}  // namespace fika::reduce
