#pragma once

#include "fika/evidence/coverage/verdict.hpp"

namespace fika::coverage {

/// Which answer stands when inputs differ: the highest.
enum class Rank : std::uint8_t {
    silent,       ///< The input is about other classes.
    second_hand,  ///< A report cannot tell, but the data that it was made from is here too.
    not_loaded,   ///< True of every class that a run has nothing to do with.
    stale,        ///< About another version of the class, so it yields to data about this one.
    missed,
    undecided,  ///< It may have run here, whatever other runs missed.
    ran,
};

/// What a report says of the branches of a line.
enum class Branches : std::uint8_t { unknown, all_taken, some_missed };

/// One input's answer.
struct Finding {
    Judgement judgement;
    Rank rank = Rank::silent;
    Branches branches = Branches::unknown;
};

inline Finding stronger(const Finding& one, const Finding& other) { return other.rank > one.rank ? other : one; }

/// Every answer there is. docs/coverage.md explains the reasons, which scripts rely on.
namespace findings {

constexpr Finding ran(std::string_view reason) { return {{Verdict::covered, reason}, Rank::ran}; }
constexpr Finding missed(std::string_view reason) { return {{Verdict::uncovered, reason}, Rank::missed}; }
constexpr Finding undecided(std::string_view reason) { return {{Verdict::unknown, reason}, Rank::undecided}; }

inline constexpr Finding probe_hit = ran("probe-hit");
inline constexpr Finding line_covered = ran("line-covered");
inline constexpr Finding method_covered = ran("method-covered");
inline constexpr Finding deduced_covered = ran("deduced-covered");

inline constexpr Finding probe_missed = missed("probe-missed");
inline constexpr Finding line_missed = missed("line-missed");
inline constexpr Finding method_missed = missed("method-missed");
inline constexpr Finding deduced_missed = missed("deduced-missed");
inline constexpr Finding not_entered = missed("not-entered");
inline constexpr Finding class_not_loaded{{Verdict::uncovered, "class-not-loaded"}, Rank::not_loaded};

inline constexpr Finding line_partial = undecided("line-partial");
inline constexpr Finding line_entered = undecided("line-entered");
inline constexpr Finding may_have_thrown = undecided("may-have-thrown");
inline constexpr Finding method_partial = undecided("method-partial");
inline constexpr Finding not_counted = undecided("not-counted");
inline constexpr Finding method_not_in_report = undecided("method-not-in-report");
inline constexpr Finding probes_unknown = undecided("probes-unknown");
inline constexpr Finding ambiguous_class = undecided("ambiguous-class");
inline constexpr Finding unreadable_report = undecided("unreadable-report");
inline constexpr Finding outdated_run = undecided("outdated-run");
inline constexpr Finding tests_not_measured = undecided("tests-not-measured");
inline constexpr Finding class_excluded = undecided("class-excluded");
inline constexpr Finding stale{{Verdict::unknown, "stale-coverage"}, Rank::stale};
inline constexpr Finding class_not_in_report{{Verdict::unknown, "class-not-in-report"}, Rank::silent};

}  // namespace findings
}  // namespace fika::coverage
