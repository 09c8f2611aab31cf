#include "fika/execution/worker/tests.hpp"

#include <algorithm>

#include "fika/execution/worker/site_calls.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::worker {
namespace {

/// The selectors of one class, which run together so that its set-up runs once; or one of a resource.
struct TestGroup {
    TestSelector first;
    std::vector<std::string> methods;  ///< Empty for all.
};

std::vector<TestGroup> group_selectors(const std::vector<TestSelector>& selectors) {
    std::vector<TestGroup> groups;
    HashMap<std::string_view, std::size_t> positions;
    for (const TestSelector& selector : selectors) {
        const std::size_t at = positions.try_emplace(selector.type, groups.size()).first->second;
        const bool is_new = at == groups.size() || selector.type.empty();
        TestGroup& group = is_new ? groups.emplace_back(TestGroup{selector}) : groups[at];
        if (selector.method.empty()) group.methods.clear();
        if (!selector.method.empty() && (is_new || !group.methods.empty())) group.methods.push_back(selector.method);
    }
    for (TestGroup& group : groups) sort_unique(group.methods);
    return groups;
}

void read_site_calls(Reader& in, SiteCallLog& log) {
    while (in.flag()) log.calls.push_back({in.u32(), SiteCall::Landing{in.u8()}, in.text(), in.list(StackFrame::read)});
    while (in.flag()) log.insiders.push_back({in.text(), in.text()});
}

class GroupRunner {
public:
    GroupRunner(const TestGroup& group, const TestRunOptions& options, TestRun& run, SiteCallLog* log)
        : group_(group), options_(options), run_(run), log_(log), first_result_(run.results.size()) {}

    /// False if it was abandoned.
    bool run(Worker& worker, Fresh fresh) {
        for (bool go_on = true; go_on; fresh = options_.fresh) {
            const std::size_t started_before = started_.size();
            const Reply reply = worker.call("RunTests", request(fresh), options_.deadline,
                                            [&](const std::string& part) { read(part); });
            if (reply.outcome == Outcome::abandoned) return false;
            if (reply.outcome == Outcome::done) break;
            // A framework may run a test again although it was told not to.
            go_on = running_ && started_.size() > started_before && group_.methods.size() != 1;
            TestResult lost = running_.value_or(outside_tests());
            lost.status = reply.outcome == Outcome::timed_out ? TestStatus::timed_out : TestStatus::crashed;
            lost.problem = reply.problem;
            add(std::move(lost));
        }
        add_missing();
        return true;
    }

private:
    [[nodiscard]] Writer request(Fresh fresh) const {
        Writer out;
        out.u8(static_cast<std::uint8_t>(fresh)).classes(options_.classes);
        out.text(group_.first.type).text(group_.first.resource).u32(group_.first.line);
        out.texts(group_.first.companions).texts(group_.methods).texts(started_).flag(log_ != nullptr);
        return out;
    }

    void read(const std::string& part) {
        Reader in(part);
        const bool finished = in.flag();
        TestResult result{in.text(), in.text(), in.text()};
        if (!finished) {
            if (std::string key = in.text(); std::ranges::find(started_, key) == started_.end())
                started_.push_back(std::move(key));
            running_ = std::move(result);
            return;
        }
        result.status = TestStatus{in.u8()};
        result.trace = Trace::read(in);
        if (log_ != nullptr) read_site_calls(in, *log_);
        result.failure = read_failure(in);
        result.problem = in.text();
        if (result.status == TestStatus::timed_out) result.problem = "it ran past its deadline";
        result.duration = std::chrono::microseconds(in.u64());
        result.output = in.text();
        add(std::move(result));
    }

    void add(TestResult result) {
        running_.reset();
        if (options_.on_result) options_.on_result(result);
        run_.results.push_back(std::move(result));
    }

    [[nodiscard]] TestResult outside_tests() const {
        const std::string& owner = group_.first.type.empty() ? group_.first.resource : group_.first.type;
        return {owner, "", owner};
    }

    /// A result of the whole class, as when its set-up fails, accounts for all its methods.
    void add_missing() {
        const std::size_t end = run_.results.size();
        for (const std::string& method : group_.methods.empty() ? std::vector<std::string>{""} : group_.methods) {
            const auto accounts = [&](const TestResult& result) {
                return method.empty() || result.method.empty() || result.method == method;
            };
            if (std::ranges::any_of(std::span(run_.results).subspan(first_result_, end - first_result_), accounts))
                continue;
            TestResult missing = outside_tests();
            if (!method.empty()) missing.name = missing.method = method;
            missing.status = TestStatus::missing;
            missing.problem = "no test framework on the class path finds such a test";
            add(std::move(missing));
        }
    }

    const TestGroup& group_;
    const TestRunOptions& options_;
    TestRun& run_;
    SiteCallLog* log_;
    std::size_t first_result_;
    std::vector<std::string> started_;  ///< The worker's keys, by which the next JVM leaves these tests out.
    std::optional<TestResult> running_;
};

}  // namespace

TestRun run_tests(Worker& worker, const std::vector<TestSelector>& selectors, const TestRunOptions& options,
                  SiteCallLog* log) {
    TestRun run;
    Fresh fresh = options.fresh;
    for (const TestGroup& group : group_selectors(selectors)) {
        run.complete = GroupRunner(group, options, run, log).run(worker, fresh);
        if (!run.complete) break;
        fresh = Fresh::nothing;
    }
    return run;
}

TestRun run_tests(Worker& worker, const std::vector<TestSelector>& selectors, const TestRunOptions& options) {
    return run_tests(worker, selectors, options, nullptr);
}

}  // namespace fika::worker
