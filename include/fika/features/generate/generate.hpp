#pragma once

#include <optional>

#include "fika/features/generate/plan.hpp"
#include "fika/synthesis/search/solver.hpp"
#include "fika/synthesis/search/subject.hpp"

namespace fika::generate {

struct Progress {
    std::size_t wanted = 0;
    std::size_t proven = 0;
    std::size_t runs = 0;
};

struct Options {
    std::vector<reach::SiteId> sites;  ///< Those that need a scenario, in order.
    std::vector<search::StrategyKind> strategies{search::all_strategies.begin(), search::all_strategies.end()};
    search::Solver solver;  ///< Without one, that strategy does nothing.
    PlanOptions plan;
    std::uint64_t seed = 1;
    process::Clock::time_point end;
    /// Whether a file of this path, like `com/foo/BarFikaTest.java`, must be left as it is.
    std::function<bool(const std::string&)> is_taken;
    std::function<void(const Progress&)> on_progress;
};

/// A test that is proven to run some sites.
struct Scenario {
    std::string path;
    std::string text;
    std::string test;  ///< `com.foo.BarFikaTest#method`.
    search::StrategyKind strategy = search::StrategyKind::random;
    std::string thrown;  ///< The class of what its last call throws, or empty.
};

struct SiteResult {
    reach::SiteId site;
    std::optional<std::size_t> scenario;
    /// These only without a scenario.
    search::Miss miss = search::Miss::not_tried;
    std::string detail;
    std::optional<program::CodeLocation> nearest;  ///< How far the best run came.
};

enum class Stop : std::uint8_t { nothing_left, time_limit, interrupt };

struct Generation {
    std::vector<Scenario> scenarios;  ///< Sorted by path.
    std::vector<SiteResult> sites;    ///< One for each of `Options::sites`.
    std::optional<Plan> plan;         ///< Of the combinatorial strategy.
    Stop stop = Stop::nothing_left;
    std::size_t runs = 0;
};

/// Searches for call sequences that run the sites, and keeps those whose Java text is proven to.
Generation generate_scenarios(const search::Subject& subject, const Options& options);

/// The sites that job `index` of `count` works on, counting from 0. Those of one top-level class stay together, since
/// one scenario often serves several.
std::vector<reach::SiteId> shard_of(const findings::Findings& findings, const std::vector<reach::SiteId>& sites,
                                    unsigned index, unsigned count);

}  // namespace fika::generate
