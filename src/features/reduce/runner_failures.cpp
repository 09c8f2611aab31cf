#include "runner_failures.hpp"

#include <map>
#include <set>

#include <fmt/core.h>

namespace fika::reduce {
namespace {

bool has_failed(const worker::TestResult& result) { return result.status == worker::TestStatus::failed; }

std::string name_of(const worker::TestResult& result) { return TestName{result.type, result.method}.text(); }

}  // namespace

bool is_refusal(const worker::Failure& failure, const worker::Runtime& runtime) {
    const sandbox::Confinement* confinement = runtime.confinement();
    return confinement != nullptr && std::ranges::any_of(failure, [&](const worker::Thrown& thrown) {
               return confinement->may_have_caused(thrown.type, thrown.message.value_or(""));
           });
}

RunnerFailures::RunnerFailures(std::vector<workspace::TestOutcome> outcomes, const TestName& failing,
                               const worker::Environment& instrumented, process::Clock::time_point end)
    : outcomes_(std::move(outcomes)), plain_(instrumented.runtime(), instrumented.class_path()), end_(end) {
    if (fails_in_build(failing.type, failing.method) != true) outcomes_.clear();
}

std::optional<bool> RunnerFailures::fails_in_build(std::string_view type, std::string_view method) const {
    std::optional<bool> of_method;
    std::optional<bool> of_class;
    for (const workspace::TestOutcome& outcome : outcomes_) {
        if (outcome.test_class != type) continue;
        of_class = of_class.value_or(false) || outcome.failed;
        if (outcome.method == method) of_method = of_method.value_or(false) || outcome.failed;
    }
    // A report may have a display name in place of the method's.
    return of_class == false ? of_class : of_method;
}

std::vector<std::string> RunnerFailures::passing_in_a_new_jvm(const std::vector<TestName>& tests) const {
    std::vector<worker::TestSelector> selectors;
    for (const TestName& test : tests) selectors.push_back(selector_of(test));
    worker::Worker worker(plain_);
    worker::TestRunOptions options;
    options.deadline.end = end_;
    const worker::TestRun run = worker::run_tests(worker, selectors, options);
    std::vector<std::string> passing;
    for (const TestName& test : tests) {
        bool has_passed = false;
        bool is_sound = run.complete;
        for (const worker::TestResult& result : run.results) {
            if (result.type != test.type || (!test.method.empty() && result.method != test.method)) continue;
            has_passed |= result.status == worker::TestStatus::passed;
            is_sound &= !has_failed(result);
        }
        if (has_passed && is_sound) passing.push_back(test.text());
    }
    return passing;
}

void RunnerFailures::leave_out(std::vector<worker::TestResult>& results, Diagnostics& diagnostics) const {
    std::map<std::string, std::string_view> reasons;
    std::vector<TestName> doubtful;
    std::set<std::string> seen;
    for (const worker::TestResult& result : results) {
        if (!has_failed(result) || !seen.insert(name_of(result)).second) continue;
        if (const std::optional<bool> fails = fails_in_build(result.type, result.method)) {
            if (!*fails) reasons[name_of(result)] = "passed in the build's last run";
        } else if (is_refusal(result.failure, plain_.runtime())) {
            reasons[name_of(result)] = "needed what confinement refuses";
        } else {
            doubtful.push_back({result.type, result.method});
        }
    }
    if (!doubtful.empty()) {
        for (const std::string& name : passing_in_a_new_jvm(doubtful)) reasons[name] = "passed in a new JVM";
    }

    struct Group {
        std::string methods;
        std::string thrown;
    };
    std::map<std::pair<std::string, std::string_view>, Group> groups;
    for (const worker::TestResult& result : results) {
        const auto reason = reasons.find(name_of(result));
        if (!has_failed(result) || reason == reasons.end() || seen.erase(reason->first) == 0) continue;
        Group& group = groups[{result.type, reason->second}];
        if (group.methods.empty() && !result.failure.empty()) group.thrown = result.failure.back().type;
        group.methods.append(group.methods.empty() ? "" : ", ")
            .append(result.method.empty() ? "its set-up" : result.method);
    }
    for (const auto& [key, group] : groups) {
        diagnostics.add("runner-failure", key.first,
                        fmt::format("the ranking leaves out what fails here (first with {}) but {}: {}", group.thrown,
                                    key.second, group.methods));
    }
    std::erase_if(results, [&](const worker::TestResult& result) {
        return has_failed(result) && reasons.contains(name_of(result));
    });
}

}  // namespace fika::reduce
