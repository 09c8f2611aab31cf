#include "fika/features/explore/explore.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "fika/synthesis/symbolic/replay.hpp"
#include "test_classes.hpp"

namespace fika::explore {
namespace {

/// The instrumented classes of one module, and the methods that are explored on them.
struct ModuleRun {
    ModuleRun(const worker::ModuleSetups& modules, program::ModuleId module, const std::optional<symbolic::Goal>& goal,
              const Context& context)
        : setup(modules.of(module)),
          probes(instrument(modules.runtime(), setup.program, symbolic::probes_for(goal), context)),
          environment(modules.runtime(), setup.class_path, probes, worker::SideEffects::refused) {}

    /// Each thread keeps one JVM, which it replaces when it turns to another module.
    worker::Worker& worker_in(std::optional<worker::Worker>& slot) const {
        return slot && &slot->environment() == &environment ? *slot : slot.emplace(environment);
    }

    const worker::ModuleSetup& setup;
    worker::Instrumented probes;
    worker::Environment environment;
    std::vector<symbolic::Exploration*> explorations;
};

symbolic::Exploration explore_and_replay(symbolic::Query query, std::chrono::seconds time_limit, const ModuleRun& run,
                                         worker::Worker& worker) {
    query.end = symbolic::Clock::now() + time_limit;
    query.jvm = [&](const sequence::Sequence& code) {
        return run_sequence(worker, code, symbolic::options_for_external_calls(query.end));
    };
    symbolic::Exploration found = symbolic::explore(run.setup.program, query);
    replay(found, run.setup.program, worker, query.goal, run.probes);
    return found;
}

void summarise(ExploredMethod& method) {
    std::set<std::uint32_t> covered;
    std::set<std::pair<std::string_view, program::CodeLocation>> thrown;
    for (std::size_t at = 0; at < method.paths.size(); ++at) {
        const symbolic::PathReport& path = method.paths[at];
        if (!path.is_confirmed) continue;
        ++method.confirmed_paths;
        covered.insert(path.branches.begin(), path.branches.end());
        if (path.is_finding() && thrown.emplace(path.exception, path.thrown_at).second) method.findings.push_back(at);
    }
    method.covered_branches = covered.size();
}

}  // namespace

Result explore_methods(std::span<const symbolic::Query> queries, std::chrono::seconds time_limit,
                       const worker::ModuleSetups& modules, const Context& context) {
    Result result{.methods = std::vector<ExploredMethod>(queries.size())};
    std::map<program::ModuleId, ModuleRun> runs;
    for (std::size_t at = 0; at < queries.size(); ++at) {
        const program::ModuleId module = queries[at].method->owner->module();
        ModuleRun& run = runs.try_emplace(module, modules, module, queries[at].goal, context).first->second;
        run.explorations.push_back(&result.methods[at]);
        result.has_goal = queries[at].goal.has_value();
    }

    std::vector<std::optional<worker::Worker>> workers(context.workers.threads());
    context.workers.for_each(queries.size(), [&](std::size_t at, unsigned thread) {
        const ModuleRun& run = runs.at(queries[at].method->owner->module());
        result.methods[at] = {explore_and_replay(queries[at], time_limit, run, run.worker_in(workers[thread]))};
    });
    for (const auto& [module, run] : runs) {
        std::ranges::move(write_tests(run.explorations, run.setup, run.worker_in(workers[0])),
                          std::back_inserter(result.tests));
    }
    for (ExploredMethod& method : result.methods) {
        summarise(method);
        result.solver_queries += method.queries;
    }
    return result;
}

}  // namespace fika::explore
