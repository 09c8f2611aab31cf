#include "fika/features/select/run.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::select {
namespace {

using Batches = std::map<program::ModuleId, std::vector<worker::TestSelector>>;

worker::TestSelector selector_of(const Test& test) {
    worker::TestSelector selector{runner_name(*test.type->type),
                                  std::string(test.method != nullptr ? test.method->name() : "")};
    for (const program::Class* companion : test.type->companions)
        selector.companions.push_back(runner_name(*companion));
    return selector;
}

Batches batches_of(const Selection& selection) {
    Batches batches;
    std::set<const program::Class*> whole;
    const Scenario* needs_runner = nullptr;
    for (const Test& test : selection.tests()) {
        if (test.type != nullptr) {
            const bool runs_already = whole.contains(test.type->enclosing);
            if (test.method == nullptr || runs_already) whole.insert(test.type->type);
            if (!runs_already) batches[test.module()].push_back(selector_of(test));
        } else if (test.scenario->runners.empty() && !test.scenario->resource.empty() && test.module()) {
            batches[test.module()].push_back({.resource = test.scenario->resource, .line = test.scenario->line});
        } else if (needs_runner == nullptr) {
            needs_runner = test.scenario;
        }
    }
    if (needs_runner == nullptr) return batches;
    // A runner knows the glue, the tags and the plugins. It runs all its scenarios.
    for (const program::Class* runner : selection.suite->runners) {
        if (!whole.contains(runner)) batches[runner->module()].push_back({runner_name(*runner)});
    }
    if (!batches.empty()) return batches;
    throw InputError(needs_runner->path, "it is not on the class path, and no class runs it",
                     "Add a runner class for Cucumber, or pass `--filter junit` to the JUnit console");
}

bool was_wrong_guess(const Result& result, program::ModuleId module, const Suite& suite) {
    return result.status == worker::TestStatus::missing &&
           std::ranges::any_of(suite.classes, [&](const TestClass& test) {
               return !test.is_certain && test.type->module() == module && runner_name(*test.type) == result.type;
           });
}

void add_result(Run& run, Result result) {
    if (result.status == worker::TestStatus::passed) ++run.passed;
    if (result.status == worker::TestStatus::skipped) ++run.skipped;
    if (result.is_failure()) run.failures.push_back(result);
    run.results.push_back(std::move(result));
}

}  // namespace

std::string runner_name(const program::Class& type) { return replaced(type.name(), '/', '.'); }

Run run_selection(const Selection& selection, const worker::ModuleSetups& setups, const Context& context) {
    Run run;
    for (const auto& [module, selectors] : batches_of(selection)) {
        const worker::ModuleSetup& setup = setups.of(module);
        worker::ClassPath class_path = setup.class_path;
        if (class_path.working_folder.empty()) class_path.working_folder = std::filesystem::current_path();
        const worker::Environment environment(setups.runtime(), class_path);
        worker::Worker jvm(environment);
        // A build tool sets no limit. This one only ends a test that would hang for ever.
        worker::TestRun done = run_tests(jvm, selectors, {.deadline = {std::chrono::hours(1), std::chrono::hours(1)}});
        if (!done.complete) throw InputError("--run", "it was interrupted before all tests had run", "Run it again");
        for (worker::TestResult& one : done.results) {
            Result result{std::move(one), setup.program[module].name};
            if (!was_wrong_guess(result, module, *selection.suite)) {
                add_result(run, std::move(result));
            } else {
                context.diagnostics.add("not-a-test", result.type,
                                        "it is named like a test, but no framework on the class path runs it");
            }
        }
    }
    return run;
}

}  // namespace fika::select
