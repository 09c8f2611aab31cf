#include <algorithm>

#include "flakiness_filter.hpp"
#include "suite.hpp"

namespace fika::generate {
namespace {

using sequence::Variable;

/// Of the statement at which the run ended, or of its last.
Behaviour ending_of(const SequenceRun& run) {
    if (!run.side_effect.empty()) return {.kind = Behaviour::Kind::fails, .text = "it " + run.side_effect};
    if (run.completed()) return {.value = run.values.back()};
    if (run.failure.empty()) return {.kind = Behaviour::Kind::fails, .text = run.problem};
    return {.kind = Behaviour::Kind::throws, .text = run.failure.front().type};
}

std::vector<Difference> differences_in(const TestCase& test_case, const SequenceRun& run) {
    const Layout layout = test_case.layout();
    std::vector<Difference> differences;
    const auto add = [&](Variable statement, Behaviour before, Behaviour after) {
        const std::optional<std::size_t> check = layout.check_at(statement);
        differences.push_back({.call = test_case.actions[layout.action_at(statement)].member,
                               .reading = check ? test_case.checks[*check].readings.front().member : sequence::Member(),
                               .before = std::move(before),
                               .after = std::move(after)});
    };
    for (std::size_t at = 0; at < test_case.checks.size() && layout.checks[at] < run.statements_run(); ++at) {
        const sequence::Value& found = run.values[layout.checks[at]];
        if (!asserts_alike(test_case.checks[at].value, found))
            add(layout.checks[at], {.value = test_case.checks[at].value}, {.value = found});
    }
    if (test_case.ends_alike(layout, run)) return differences;

    // A JVM that was lost does not say how far it came, nor does a run that went on after a side effect.
    const bool is_lost = run.end == SequenceRun::End::timed_out || run.end == SequenceRun::End::crashed;
    const Variable end =
        (is_lost && run.values.empty()) || run.completed() ? layout.actions.back() : run.statements_run();
    const Variable statement = std::min(end, layout.sequence.size() - 1);
    Behaviour before;
    if (const auto check = std::ranges::find(layout.checks, statement); check != layout.checks.end()) {
        before.value = test_case.checks[static_cast<std::size_t>(check - layout.checks.begin())].value;
    } else if (statement == layout.actions.back() && !test_case.thrown.empty()) {
        before = {.kind = Behaviour::Kind::throws, .text = test_case.thrown};
    }
    add(statement, std::move(before), ending_of(run));
    return differences;
}

}  // namespace

std::vector<Difference> compare(std::span<const WrittenClass> suite, const worker::Runtime& runtime,
                                const worker::ClassPath& other) {
    std::vector<sequence::Sequence> sequences;
    for (const WrittenClass& written : suite)
        std::ranges::move(sequences_of(written.test_cases), std::back_inserter(sequences));
    const worker::Environment environment(runtime, other, {}, worker::SideEffects::refused);
    worker::Worker worker(environment);
    const std::vector<SequenceRun> runs = run_as_suite(worker, sequences);

    std::vector<Difference> differences;
    auto run = runs.begin();
    for (const WrittenClass& written : suite) {
        for (std::size_t at = 0; at < written.test_cases.size(); ++at) {
            for (Difference& difference : differences_in(written.test_cases[at], *run++)) {
                difference.test = written.name + '#' + written.methods[at];
                difference.path = written.file.path;
                difference.module = written.file.subject->module();
                differences.push_back(std::move(difference));
            }
        }
    }
    return differences;
}

}  // namespace fika::generate
