#include "spectrum.hpp"

#include <atomic>
#include <map>
#include <mutex>
#include <set>

#include <fmt/core.h>

#include "fika/model/frameworks/tests.hpp"
#include "fika/model/program/resolution.hpp"
#include "fika/support/base/strings.hpp"
#include "runner_failures.hpp"

namespace fika::reduce {
namespace {

/// The runner finds the nested classes of these by itself.
std::vector<std::string> test_classes_of(program::ModuleId module, const Codebase& codebase) {
    std::vector<std::string> names;
    for (const program::Class* type : codebase.classes()) {
        if (!type->is_test() || type->module() != module) continue;
        const frameworks::Tests tests = frameworks::find_tests(type->file(), codebase.program());
        if (tests.is_test_class && !tests.is_nested) names.push_back(replaced(type->name(), '/', '.'));
    }
    return names;
}

/// How many tests ran each of the suspects. Counts are sums, so the order of adding does not matter.
class Spectrum {
public:
    Spectrum(const Codebase& codebase, const WorkerPool& pool, const std::vector<CodeLine>& suspects)
        : codebase_(codebase), pool_(pool) {
        for (const CodeLine& line : suspects) tallies_[line] = {};
        for (const program::Class* type : codebase.classes()) {
            const program::Method* initialiser = type->class_initialiser();
            if (initialiser == nullptr) continue;
            const classfile::LineTable table = initialiser->line_table();
            const UnitId unit = codebase.unit_of(*type);
            for (const classfile::LineTable::Entry& entry : table.entries()) {
                if (tallies_.contains({unit, entry.line})) initialisers_[unit].push_back({unit, entry.line});
            }
        }
        for (const program::Class* type : codebase.classes()) {
            for (const program::Method& method : type->methods()) note_static_fields(method);
        }
    }

    void add(const worker::TestResult& result) {
        const bool failed = result.status == worker::TestStatus::failed;
        if (!failed && result.status != worker::TestStatus::passed) return;
        std::vector<CodeLine> lines = pool_.lines_run({&result, 1});
        // Only the first test that uses a class runs its static initialiser, but all depend on it.
        for (const UnitId unit : units_used(result, lines)) {
            if (const auto found = initialisers_.find(unit); found != initialisers_.end())
                lines.insert(lines.end(), found->second.begin(), found->second.end());
        }
        sort_unique(lines);

        const std::lock_guard lock(mutex_);
        ++(failed ? all_.failed : all_.passed);
        for (const CodeLine& line : lines) {
            const auto found = tallies_.find(line);
            if (found != tallies_.end()) ++(failed ? found->second.failed : found->second.passed);
        }
    }

    [[nodiscard]] Ranking ranking() const {
        std::vector<RankedLine> lines;
        for (const auto& [line, tally] : tallies_) {
            lines.push_back({codebase_[line.unit].path, line.line, ochiai(tally, all_.failed), tally});
        }
        Ranking ranking = rank(std::move(lines));
        ranking.tests = all_;
        return ranking;
    }

private:
    /// Reading a static field uses a class without running any of its lines.
    void note_static_fields(const program::Method& method) {
        const UnitId unit = codebase_.unit_of(*method.owner);
        for (const classfile::Instruction& instruction : method.code().instructions()) {
            if (instruction.opcode != classfile::Opcode::getstatic &&
                instruction.opcode != classfile::Opcode::putstatic)
                continue;
            const classfile::MemberRef field = method.owner->file().pool.member(instruction.pool_index());
            const program::Class* owner = codebase_.find_class(resolve_field(codebase_.program(), field).owner);
            if (owner == nullptr) continue;
            const UnitId used = codebase_.unit_of(*owner);
            if (used == unit || !initialisers_.contains(used)) continue;
            if (codebase_[unit].is_test()) {
                used_by_test_.emplace(
                    TestName{replaced(method.owner->name(), '/', '.'), std::string(method.name())}.text(), used);
            } else if (const auto line = method.line_table().line_at(instruction.offset)) {
                used_by_line_.emplace(CodeLine{unit, *line}, used);
            }
        }
    }

    [[nodiscard]] std::set<UnitId> units_used(const worker::TestResult& result,
                                              const std::vector<CodeLine>& lines) const {
        std::set<UnitId> units;
        const auto add_all = [&](const auto& range) {
            for (auto use = range.first; use != range.second; ++use) units.insert(use->second);
        };
        add_all(used_by_test_.equal_range(TestName{result.type, result.method}.text()));
        for (const CodeLine& line : lines) {
            units.insert(line.unit);
            add_all(used_by_line_.equal_range(line));
        }
        return units;
    }

    const Codebase& codebase_;
    const WorkerPool& pool_;
    std::map<UnitId, std::vector<CodeLine>> initialisers_;
    std::multimap<CodeLine, UnitId> used_by_line_;
    std::multimap<std::string, UnitId> used_by_test_;  ///< Tests have no probes.
    std::mutex mutex_;
    std::map<CodeLine, Tally> tallies_;
    Tally all_;
};

}  // namespace

Ranking rank_by_suite(const Codebase& codebase, WorkerPool& pool, const FailingTest& failing_test,
                      const worker::TestRun& failing, worker::Fresh fresh, process::Clock::time_point end,
                      const Progress& progress, Diagnostics& diagnostics) {
    const TestName& test = failing_test.name;
    const program::Class& test_class = *codebase.find_class(test.type);
    const UnitId test_unit = codebase.unit_of(test_class);
    std::vector<CodeLine> suspects = pool.lines_run(failing.results);
    std::erase_if(suspects,
                  [&](const CodeLine& line) { return codebase[line.unit].is_test() || line.unit == test_unit; });
    Spectrum spectrum(codebase, pool, suspects);
    for (const worker::TestResult& result : failing.results) spectrum.add(result);

    const std::vector<std::string> classes = test_classes_of(test_class.module(), codebase);
    const RunnerFailures runner_failures(
        failing_test.built != nullptr ? read_test_outcomes(*failing_test.built) : std::vector<workspace::TestOutcome>(),
        test, pool.environment(), end);
    std::atomic<std::size_t> done = 0;
    Workers(pool.lanes()).for_each(classes.size(), [&](std::size_t at, unsigned lane) {
        if (process::interrupted() || process::Clock::now() >= end) return;
        // New classes for each, so that it is all one which lane ran what before.
        worker::TestRun run =
            worker::run_tests(pool.worker(lane), {{.type = classes[at]}}, {.fresh = fresh, .deadline = {.end = end}});
        std::erase_if(run.results, [&](const worker::TestResult& result) {
            // A suite, or an outer class, runs what also runs by itself.
            const bool is_repeated = result.type != classes[at] && std::ranges::count(classes, result.type) > 0;
            return is_repeated || (result.type == test.type && result.method == test.method);
        });
        runner_failures.leave_out(run.results, diagnostics);
        for (const worker::TestResult& result : run.results) {
            spectrum.add(result);
            if (result.status == worker::TestStatus::timed_out || result.status == worker::TestStatus::crashed) {
                diagnostics.add("unranked-test", TestName{result.type, result.method}.text(),
                                "it hangs or ends the JVM, so the ranking leaves it out");
            }
        }
        if (run.complete) progress.report(fmt::format("{} of {} classes", ++done, classes.size()));
    });
    if (done < classes.size()) {
        diagnostics.add(
            "partial-ranking", test.text(),
            fmt::format("only {} of {} test classes had run when their time was up", done.load(), classes.size()));
    }
    // Tests leave threads and settings behind.
    for (unsigned lane = 0; lane < pool.lanes(); ++lane) pool.worker(lane).stop();
    return spectrum.ranking();
}

}  // namespace fika::reduce
