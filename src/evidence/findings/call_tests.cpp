#include "fika/evidence/findings/call_tests.hpp"

#include <algorithm>
#include <utility>

#include "fika/evidence/coverage/recorded_runs.hpp"

namespace fika::findings {

CallTests tests_of(const program::Program& program, const reach::Site& site, const coverage::RecordedRuns& runs) {
    std::vector<coverage::Judgement> calls;
    for (const program::CodeLocation& at : site.locations()) {
        const std::vector<coverage::Judgement> more = runs.judge_by_test(program[at.method], at.offset, site.target);
        calls.insert(calls.end(), more.begin(), more.end());
    }
    std::ranges::sort(calls, {}, [](const coverage::Judgement& call) { return std::pair(call.test, -rank_of(call)); });
    CallTests tests;
    std::string_view previous;
    for (const coverage::Judgement& call : calls) {
        if (std::exchange(previous, call.test) == call.test) continue;
        // The site's verdict also weighs doubts that no single run shows, such as an edit of its source.
        const bool is_real = call.verdict == coverage::Verdict::covered && site.is_covered();
        (is_real ? tests.real : call.reason == "mocked" ? tests.mocked : tests.others).push_back(call.test);
    }
    return tests;
}

}  // namespace fika::findings
