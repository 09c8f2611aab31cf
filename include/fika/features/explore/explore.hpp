#pragma once

#include "fika/execution/worker/compiler.hpp"
#include "fika/execution/worker/module_setup.hpp"
#include "fika/synthesis/symbolic/exploration.hpp"

namespace fika::explore {

struct ExploredMethod : symbolic::Exploration {
    std::size_t confirmed_paths = 0;
    std::size_t covered_branches = 0;  ///< Those of the method itself that confirmed paths take.
    /// Indexes into `paths`: the first confirmed path to each exception at each place.
    std::vector<std::size_t> findings;
};

struct Result {
    std::vector<ExploredMethod> methods;  ///< In the order of the queries.
    std::vector<worker::SourceFile> tests;
    bool has_goal = false;
    std::size_t solver_queries = 0;
};

/// Explores each method on the class path of its own module, for at most `time_limit` each, confirms its paths on a
/// JVM, and writes their tests. All queries must have the same goal. Throws InputError.
Result explore_methods(std::span<const symbolic::Query> queries, std::chrono::seconds time_limit,
                       const worker::ModuleSetups& modules, const Context& context);

}  // namespace fika::explore
