#pragma once

#include <array>

#include "fika/evidence/findings/findings.hpp"
#include "fika/execution/worker/environment.hpp"
#include "fika/synthesis/junit/test_class.hpp"

namespace fika::search {

enum class StrategyKind : std::uint8_t { random, guided, combinatorial, solver };

inline constexpr std::array all_strategies{StrategyKind::random, StrategyKind::guided, StrategyKind::combinatorial,
                                           StrategyKind::solver};

/// The project to write tests for, and where to run them.
struct Subject {
    const findings::Findings& findings;
    const worker::Runtime& runtime;
    const worker::ClassPath& class_path;
    std::vector<archive::ClassRoot> tests;  ///< Its own, to learn from.
    junit::Version junit = junit::Version::junit5;
    unsigned jdk_release = 8;
    const Context& context;
};

/// Why a site has no scenario. docs/generate.md explains each.
enum class Miss : std::uint8_t {
    no_path,
    unprovable,
    infeasible,
    not_tried,
    not_entered,
    condition,
    exception,
    no_exception,
    not_called,
    null_receiver,
    stand_in,
    not_linked,
    side_effect,
    hangs,
    not_proven,
    out_of_time,
};

}  // namespace fika::search
