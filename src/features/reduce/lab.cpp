#include "lab.hpp"

#include "fika/support/base/strings.hpp"

namespace fika::reduce {
namespace {

std::string account_of(const jvm::TestResult& result) {
    switch (result.status) {
        case jvm::TestStatus::skipped: return "it is skipped";
        case jvm::TestStatus::timed_out: return "it does not end";
        case jvm::TestStatus::crashed: return "it ends the JVM: " + result.problem;
        case jvm::TestStatus::missing: return "there is no such test";
        case jvm::TestStatus::passed:
        case jvm::TestStatus::failed: break;
    }
    return "it passes";
}

}  // namespace

Lab::Lab(const Codebase& codebase, const jvm::Runtime& runtime, const jvm::ClassPath& class_path,
         const std::function<bool(UnitId)>& is_traced, unsigned lanes, const Context& context)
    : codebase_(codebase),
      instrumented_(jvm::instrument(
          codebase.program(),
          {.lines = true,
           .guards = true,
           .within = [&](const program::Method& method) { return is_traced(codebase.unit_of(*method.owner)); }},
          context)),
      space_(runtime, class_path, instrumented_) {
    for (unsigned lane = 0; lane < lanes; ++lane) workers_.emplace_back(space_);
}

CodeLine Lab::line_of(const jvm::Probe& probe) const {
    return {codebase_.unit_of(*codebase_.program()[probe.at.method].owner), probe.line};
}

std::vector<CodeLine> Lab::lines_hit(const jvm::Trace& trace) const {
    std::vector<CodeLine> lines;
    for (const jvm::Trace::Hit& hit : trace.hits) {
        const jvm::Probe& probe = instrumented_.probes[hit.probe];
        if (probe.line != 0) lines.push_back(line_of(probe));
    }
    sort_unique(lines);
    return lines;
}

std::vector<CodeLine> Lab::traced_lines() const {
    std::vector<CodeLine> lines;
    for (const jvm::Probe& probe : instrumented_.probes) {
        if (probe.line != 0) lines.push_back(line_of(probe));
    }
    sort_unique(lines);
    return lines;
}

jvm::TestSelector selector_of(const TestName& test) { return {.type = test.type, .method = test.method}; }

Attempt attempt_from(const jvm::TestRun& run) {
    if (!run.complete) return {.end = Attempt::End::abandoned};
    Attempt attempt{.account = "there is no such test"};
    for (const jvm::TestResult& result : run.results) {
        if (result.status == jvm::TestStatus::failed && !result.failure.empty()) {
            attempt.failures.push_back(result.failure);
        }
        if (&result == run.results.data() || result.status != jvm::TestStatus::passed) {
            attempt.account = account_of(result);
        }
    }
    return attempt;
}

}  // namespace fika::reduce
