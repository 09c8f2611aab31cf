#include "baseline.hpp"

#include <utility>

#include <fmt/core.h>

#include "fika/input/source/flaws.hpp"
#include "fika/model/program/subtypes.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::reduce {
namespace {

TestScope scope_of(const TestName& test, const Codebase& codebase) {
    const program::Class* type = codebase.find_class(test.type);
    if (type == nullptr) throw InputError(test.type, "there is no such test class", "Check its name");
    TestScope scope{.method = test.method};
    for_each_supertype(codebase.program(), *type, [&](const program::Class& supertype) {
        if (supertype.is_test() || &supertype == type) scope.classes.push_back(replaced(supertype.name(), '/', '.'));
    });
    return scope;
}

Trial finished(Trial trial) {
    if (trial.end == Trial::End::abandoned) throw Stopped();
    return trial;
}

/// One that no compiler accepts by itself, like the last `}`. 0 if there is none.
Line unbalanced_line_of(const Listing& file) {
    const std::vector<source::Flaw> unbalanced{{source::Flaw::Kind::brackets}};
    Line line = file.line_count();
    while (line > 0 && source::find_flaws(file.text(line)) != unbalanced) --line;
    return line;
}

}  // namespace

Baseline::Baseline(const Request& request, TestName test, const Codebase& codebase, const Context& context)
    : request_(request),
      test_(std::move(test)),
      oracle_(scope_of(test_, codebase), request.heuristic,
              [&codebase](std::string_view type) { return codebase.find_class(type) != nullptr; }) {
    if (!request.expected.empty()) reported_ = read_printed_failures(request.expected, test_, context);
}

worker::TestRun Baseline::observe(worker::Worker& worker) {
    const auto run = [&] { return worker::run_tests(worker, {selector_of(test_)}); };
    worker::TestRun first_run = run();
    const Trial first = finished(trial_from(first_run));
    const worker::Failure* failure = pick(first, false);
    if (failure == nullptr) refuse_as_unexpected(first);

    // A test may leave something behind that only a new JVM undoes. Then it has to show that twice.
    if (const Trial second = finished(trial_from(run())); !repeats(*failure, second)) {
        for (int round = 0; round < 2; ++round) {
            worker.stop();
            const Trial again = finished(trial_from(run()));
            if (!repeats(*failure, again)) refuse_as_flaky(*failure, again);
        }
    }
    observed_ = *failure;
    return first_run;
}

void Baseline::reproduce(TrialRunner& runner, const Variant& original) {
    while (true) {
        const Trial first = finished(runner.run(original, 0));
        const worker::Failure* failure = pick(first, has_commands());
        const Trial second = failure != nullptr ? finished(runner.run(original, 0)) : Trial();
        if (failure != nullptr && repeats(*failure, second)) {
            expected_ = *failure;
            return;
        }
        if (runner.isolate_more()) continue;
        failure != nullptr ? refuse_as_flaky(*failure, second) : refuse_as_unexpected(first);
    }
}

void Baseline::require_compiled(TrialRunner& runner, std::span<const Listing> files) const {
    for (std::size_t at = 0; at < files.size(); ++at) {
        const Line line = unbalanced_line_of(files[at]);
        if (line == 0) continue;
        Variant broken = original_variant(files);
        broken[at] = {line};
        if (!is_repeated_by(runner.run(broken, 0), files, broken)) continue;
        throw InputError(files[at].location(), "the commands give the same failure even where this file cannot compile",
                         "Make them compile it and stop at an error. They run in a copy of the project, so name its "
                         "files by relative paths");
    }
}

/// The first that fits what is known so far. One that goes through the test's method is better than others.
const worker::Failure* Baseline::pick(const Trial& trial, bool is_printed) const {
    const auto goes_through_test = [&](const worker::Thrown& thrown) {
        return std::ranges::any_of(thrown.frames, [&](const worker::StackFrame& frame) {
            return frame.method == test_.method && oracle_.scope().holds(frame);
        });
    };
    const worker::Failure* picked = nullptr;
    for (const worker::Failure& failure : trial.failures) {
        const auto fits = [&](const worker::Failure& known) { return oracle_.resembles(known, failure); };
        if (!reported_.empty() && std::ranges::none_of(reported_, fits)) continue;
        if (!is_printed && !observed_.empty() && !fits(observed_)) continue;
        if (std::ranges::any_of(failure, goes_through_test)) return &failure;
        // Commands also print the traces of other tests, and of tools that cannot start.
        if (is_printed && reported_.empty() && !is_like_observed(failure)) continue;
        if (picked == nullptr || (!oracle_.has_test_frame(*picked) && oracle_.has_test_frame(failure))) {
            picked = &failure;
        }
    }
    return picked;
}

bool Baseline::repeats(const worker::Failure& failure, const Trial& trial) {
    const auto is_repeated = [&](const Oracle& oracle) {
        return std::ranges::any_of(trial.failures,
                                   [&](const worker::Failure& other) { return oracle.same(failure, other); });
    };
    if (is_repeated(oracle_)) return true;
    Oracle lenient = oracle_;
    lenient.ignore_identity_hashes();
    if (!is_repeated(lenient)) return false;
    oracle_ = std::move(lenient);
    return true;
}

bool Baseline::is_repeated_by(const Trial& trial, std::span<const Listing> files, const Variant& variant) const {
    // Where the test's own file is reduced, its failing line is the same although lines above it have gone.
    const auto renumber = [&](worker::StackFrame& frame) {
        if (oracle_.heuristic() == Heuristic::with_lines || !oracle_.scope().holds(frame)) return;
        const auto file = std::ranges::find(files, source_path_of(frame), &Listing::path);
        if (file == files.end()) return;
        const Kept& kept = variant[static_cast<std::size_t>(file - files.begin())];
        if (frame.line > 0 && frame.line <= kept.size()) frame.line = kept[frame.line - 1];
    };
    return std::ranges::any_of(trial.failures, [&](worker::Failure failure) {
        for (worker::Thrown& thrown : failure) std::ranges::for_each(thrown.frames, renumber);
        return oracle_.same(expected_, failure);
    });
}

worker::Fresh Baseline::cheapest_fresh_start(worker::Worker& worker) const {
    const worker::TestRun run = worker::run_tests(worker, {selector_of(test_)}, {.fresh = worker::Fresh::project});
    const auto is_observed = [&](const worker::Failure& failure) { return oracle_.same(observed_, failure); };
    return std::ranges::any_of(trial_from(run).failures, is_observed) ? worker::Fresh::project
                                                                      : worker::Fresh::everything;
}

bool Baseline::is_like_observed(const worker::Failure& failure) const {
    return !observed_.empty() && oracle_.resembles(failure, observed_);
}

std::string Baseline::describe(const Trial& trial) const {
    if (!trial.errors.empty()) return "it does not compile: " + trial.errors.front().describe();
    if (trial.failures.empty()) return trial.description;
    const worker::Thrown thrown = oracle_.relevant_part(trial.failures.front()).front();
    std::string text = "it throws " + thrown.describe();
    std::string_view joint = " at ";
    for (const worker::StackFrame& frame : thrown.frames) {
        if (&frame != &thrown.frames.front() && &frame != &thrown.frames.back()) continue;
        text += fmt::format("{}{}:{}", std::exchange(joint, " from "), frame.file, frame.line);
    }
    return text;
}

void Baseline::refuse_as_unexpected(const Trial& trial) const {
    if (!observed_.empty() && !has_commands()) {
        throw InputError(test_.text(),
                         fmt::format("on the built classes {}, but compiled from the sources {}",
                                     describe({.failures = {observed_}}), describe(trial)),
                         "Build the project again. If its classes need more than javac, give --test-command. Otherwise "
                         "the test is flaky");
    }
    if (!trial.failures.empty() && reported_.empty()) {
        throw InputError(test_.text(),
                         "the test command prints no stack trace through this method. By its first, " + describe(trial),
                         "Check that the test fails, and that the commands compile the tests too. If that is its "
                         "failure, as from a set-up method, give it with --expected-failure");
    }
    if (!trial.failures.empty()) {
        throw InputError(request_.expected,
                         fmt::format("by this file {}, but when {} runs {}", describe({.failures = reported_}),
                                     test_.text(), describe(trial)),
                         "Record the failure again, or leave out --expected-failure");
    }
    throw InputError(test_.text(), "there is no failure to reduce: " + trial.description,
                     !has_commands()
                         ? "Name a test method that fails, with an exception or an assertion, when it runs alone"
                         : "Check that the commands work in a copy of the project, and that the test's stack trace is "
                           "printed. If they need other folders or the network, add --unconfined");
}

void Baseline::refuse_as_flaky(const worker::Failure& first, const Trial& later) const {
    throw InputError(
        test_.text(), fmt::format("it is flaky: first {}, then {}", describe({.failures = {first}}), describe(later)),
        "Make it fail in the same way every time: look for clocks, random numbers, threads and hash order");
}

}  // namespace fika::reduce
