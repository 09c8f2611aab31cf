#include "worker_pool.hpp"

#include "fika/support/base/strings.hpp"

namespace fika::reduce {
namespace {

std::string description_of(const worker::TestResult& result) {
    switch (result.status) {
        case worker::TestStatus::skipped: return "it is skipped";
        case worker::TestStatus::timed_out: return "it does not end";
        case worker::TestStatus::crashed: return "it ends the JVM: " + result.problem;
        case worker::TestStatus::missing: return "there is no such test";
        case worker::TestStatus::passed:
        case worker::TestStatus::failed: break;
    }
    return "it passes";
}

}  // namespace

WorkerPool::WorkerPool(const Codebase& codebase, const worker::Runtime& runtime, const worker::ClassPath& class_path,
                       const std::function<bool(UnitId)>& is_traced, unsigned lanes, const Context& context)
    : codebase_(codebase),
      instrumented_(worker::instrument(
          runtime, codebase.program(),
          {.lines = true,
           .guards = true,
           .within = [&](const program::Method& method) { return is_traced(codebase.unit_of(*method.owner)); }},
          context)),
      environment_(runtime, class_path, instrumented_) {
    for (unsigned lane = 0; lane < lanes; ++lane) workers_.emplace_back(environment_);
}

CodeLine WorkerPool::line_of(const worker::Probe& probe) const {
    return {codebase_.unit_of(*codebase_.program()[probe.at.method].owner), probe.line};
}

std::vector<CodeLine> WorkerPool::lines_run(std::span<const worker::TestResult> results) const {
    std::vector<CodeLine> lines;
    for (const worker::TestResult& result : results) {
        for (const worker::Trace::Hit& hit : result.trace.hits) {
            const worker::Probe& probe = instrumented_.probes[hit.probe];
            if (probe.line != 0) lines.push_back(line_of(probe));
        }
    }
    sort_unique(lines);
    return lines;
}

std::vector<CodeLine> WorkerPool::traced_lines() const {
    std::vector<CodeLine> lines;
    for (const worker::Probe& probe : instrumented_.probes) {
        if (probe.line != 0) lines.push_back(line_of(probe));
    }
    sort_unique(lines);
    return lines;
}

worker::TestSelector selector_of(const TestName& test) { return {.type = test.type, .method = test.method}; }

Trial trial_from(const worker::TestRun& run) {
    if (!run.complete) return {.end = Trial::End::abandoned};
    Trial trial{.description = "there is no such test", .passes = !run.results.empty()};
    for (const worker::TestResult& result : run.results) {
        trial.passes &= result.status == worker::TestStatus::passed;
        if (result.status == worker::TestStatus::failed && !result.failure.empty()) {
            trial.failures.push_back(result.failure);
        }
        if (&result == run.results.data() || result.status != worker::TestStatus::passed) {
            trial.description = description_of(result);
        }
    }
    return trial;
}

}  // namespace fika::reduce
