#include "suite.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "fika/execution/worker/compiler.hpp"
#include "fika/execution/worker/tests.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/junit/literals.hpp"
#include "fika/synthesis/junit/stamp.hpp"
#include "fika/synthesis/search/search_state.hpp"
#include "flakiness_filter.hpp"
#include "scenario_writer.hpp"

namespace fika::generate {
namespace {

/// A test class's name, and a method's, or none for all of them.
using Failures = std::set<std::pair<std::string, std::string>>;

/// After its last call of the project: `parse`, `parseThrows`, `newParser`.
std::string test_name(const TestCase& test_case, const program::Program& program) {
    const auto& statements = test_case.actions.statements;
    const auto last = std::find_if(statements.rbegin(), statements.rend(), [&](const sequence::Statement& statement) {
        return statement.operation == sequence::Operation::call ||
               program.find_in_project(statement.member.owner) != nullptr;
    });
    const sequence::Member& member = (last != statements.rend() ? *last : statements.back()).member;
    std::string name =
        member.name != "<init>" ? member.name : "new" + std::string(after_last(after_last(member.owner, '/'), '$'));
    // These would override Object's.
    if (name == "toString" || name == "hashCode" || name == "clone") name += "Result";
    return junit::identifier(name) + (test_case.thrown.empty() ? "" : "Throws");
}

junit::Test test_of(const TestCase& test_case) {
    Layout layout = test_case.layout();
    junit::Test test{.name = test_case.name, .sequence = std::move(layout.sequence)};
    for (std::size_t at = 0; at < test_case.checks.size(); ++at)
        test.expectations.push_back({layout.checks[at], test_case.checks[at].value});
    if (!test_case.thrown.empty())
        test.thrown = {replaced(test_case.thrown, '.', '/'), junit::Throw::Handling::asserted};
    return test;
}

WrittenClass write_class(std::vector<TestCase> test_cases, const Subject& subject, const Options& options) {
    const program::Class& home = *test_cases.front().home;
    const std::string_view simple_name = after_last(home.name(), '/');
    // All tests go to one folder, and several modules can have a class of this name.
    const std::span<const program::Class* const> namesakes = subject.program.namesakes(home.name());
    const auto number = static_cast<std::size_t>(std::ranges::find(namesakes, &home) - namesakes.begin()) + 1;
    junit::TestClass test_class =
        new_test_class(home.package(), junit::identifier(simple_name), number, "DifferentialTest", subject, options);
    test_class.comment = {
        fmt::format("What {} did when these tests were written, which need not be what it should do.", simple_name)};
    SuiteFile file{.subject = &home, .path = test_class.path(), .tests = test_cases.size()};
    for (const TestCase& test_case : test_cases) {
        test_class.tests.push_back(test_of(test_case));
        file.assertions += test_case.checks.size() + (test_case.thrown.empty() ? 0 : 1);
    }
    file.text = junit::stamped(java_source(sequence::Types(subject.program), test_class));
    std::string name = replaced(before_last(file.path, '.'), '/', '.');
    return {std::move(file), std::move(name), std::move(test_cases), method_names(test_class)};
}

/// The test method in which that line stands. Empty if it is in none.
std::string method_at(const WrittenClass& written, std::uint32_t line) {
    std::size_t tests = 0;
    for (const std::string_view text : split(written.file.text, '\n')) {
        if (line-- == 0) break;
        tests += text.starts_with("    @") && contains(text, "Test") ? 1 : 0;
    }
    return tests > 0 ? written.methods.at(tests - 1) : "";
}

class SuiteChecker {
public:
    explicit SuiteChecker(const Subject& subject)
        : subject_(subject), environment_(subject.runtime, subject.class_path) {}

    Failures failures_of(std::span<const WrittenClass> suite) {
        std::vector<worker::SourceFile> sources;
        for (const WrittenClass& written : suite) sources.push_back({written.file.path, written.file.text});
        const worker::Compilation compiled =
            despite_interrupt([&] { return compile(compiler_, sources, {.flags = search::javac_flags(subject_)}); });
        Failures failures;
        for (const worker::CompileError& error : compiled.errors) {
            const auto written =
                std::ranges::find(suite, error.path, [](const WrittenClass& each) { return each.file.path; });
            if (written == suite.end()) {
                throw InputError("javac", "the tests could not be compiled: " + error.describe(),
                                 "Check the class path, or raise --heap");
            }
            failures.emplace(written->name, method_at(*written, error.line));
            subject_.context.diagnostics.add("test-dropped", error.path,
                                             fmt::format("a test did not compile: {}", first_line(error.message)));
        }
        if (!failures.empty()) return failures;
        for (Failures& more : subject_.context.workers.map(
                 2, [&](std::size_t pass) { return run(suite, compiled.classes, pass == 1); })) {
            failures.merge(more);
        }
        return failures;
    }

private:
    /// Forwards as the user's JVM would run them, or backwards in other surroundings.
    [[nodiscard]] Failures run(std::span<const WrittenClass> suite, const worker::Classes& classes,
                               bool backwards) const {
        std::vector<worker::TestSelector> selectors;
        for (const WrittenClass& written : suite) selectors.push_back({.type = written.name});
        if (backwards) std::ranges::reverse(selectors);
        const worker::TestRun done = despite_interrupt([&] {
            std::optional<VariedJvm> varied;
            worker::Worker worker(backwards ? varied.emplace(subject_, 0).environment : environment_);
            return run_tests(worker, selectors,
                             {.classes = classes, .deadline = {std::chrono::seconds(10), std::chrono::seconds(30)}});
        });
        Failures failures;
        for (const WrittenClass& written : suite) {
            for (const std::string& method : written.methods) failures.emplace(written.name, method);
        }
        for (const worker::TestResult& result : done.results) {
            if (result.status == worker::TestStatus::passed) failures.erase({result.type, result.method});
        }
        return failures;
    }

    const Subject& subject_;
    worker::Environment environment_;
    worker::Worker compiler_{environment_};
};

}  // namespace

std::vector<WrittenClass> write_suite(std::vector<TestCase> test_cases, const Subject& subject,
                                      const Options& options) {
    for (TestCase& test_case : test_cases) test_case.name = test_name(test_case, subject.program);
    std::ranges::stable_sort(
        test_cases, {}, [](const TestCase& test_case) { return std::pair(test_case.name, test_case.actions.size()); });
    SuiteChecker checker(subject);
    for (;;) {
        std::map<program::ClassId, std::vector<TestCase>> by_class;
        for (TestCase& test_case : std::exchange(test_cases, {}))
            by_class[test_case.home->id()].push_back(std::move(test_case));
        std::vector<WrittenClass> suite;
        suite.reserve(by_class.size());
        for (auto& entry : by_class) suite.push_back(write_class(std::move(entry.second), subject, options));
        std::ranges::sort(suite, {}, [](const WrittenClass& written) { return written.file.path; });

        const Failures failures = suite.empty() ? Failures() : checker.failures_of(suite);
        if (failures.empty()) return suite;
        for (WrittenClass& written : suite) {
            for (std::size_t at = 0; at < written.test_cases.size() && !failures.contains({written.name, ""}); ++at) {
                if (!failures.contains({written.name, written.methods[at]}))
                    test_cases.push_back(std::move(written.test_cases[at]));
            }
        }
    }
}

}  // namespace fika::generate
