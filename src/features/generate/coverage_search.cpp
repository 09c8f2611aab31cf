#include "coverage_search.hpp"

#include <algorithm>

#include "fika/model/program/entry_point.hpp"
#include "fika/support/process/interrupt.hpp"
#include "fika/synthesis/search/editing.hpp"

namespace fika::generate {
namespace {

std::size_t text_length(const sequence::Sequence& sequence) {
    std::size_t length = 0;
    for (const sequence::Statement& statement : sequence.statements) length = std::max(length, statement.text.size());
    return length;
}

/// Makes the public methods of the chosen classes the focus, which the strategies read as they start.
std::vector<const program::Method*> focus_on(const TargetClasses& scope, SearchState& state) {
    for (const program::Class* type : state.program.classes()) {
        for (const program::Method& method : type->methods()) {
            const bool is_wanted = scope.includes(method) && is_entry_point(state.program, method);
            if (is_wanted && state.manager.actions.of(method) != nullptr) state.focus.push_back(&method);
        }
    }
    return state.focus;
}

}  // namespace

CoverageSearch::CoverageSearch(const Subject& subject, SearchState& state, const TargetClasses& scope,
                               const Options& options, FeatureArchive& features, VersionSample* sample, Runner& runner)
    : state_(state),
      features_(features),
      sample_(sample),
      runner_(runner),
      methods_(focus_on(scope, state)),
      portfolio_(subject, options, state, runner) {}

/// A method gets more of the random calls while it has code that has not run.
void CoverageSearch::refocus() {
    constexpr std::size_t weight_of_unfinished = 4;
    const auto is_unhit = [&](worker::ProbeId probe) {
        return !state_.archive[probe].shortest || state_.archive[probe].distance > 0;
    };
    state_.focus = methods_;
    for (const program::Method* method : methods_) {
        if (std::ranges::any_of(state_.probes.by_method[method->id], is_unhit)) {
            state_.focus.insert(state_.focus.end(), weight_of_unfinished - 1, method);
        }
    }
}

Stop CoverageSearch::run(process::Clock::time_point end, const std::function<void()>& after_round) {
    constexpr unsigned rounds_between_resets = 32;
    constexpr unsigned least_patience = 40;
    runner_.set_end(end);
    runner_.forget_static_state(false);
    unsigned last_gain = 0;
    for (unsigned count = 1; !methods_.empty(); ++count) {
        const std::vector<StrategyKind> active =
            portfolio_.run_round([&](StrategyKind, const Candidate& candidate, const SequenceRun& run) {
                if (features_.offer(candidate.sequence, run)) last_gain = count;
                if (sample_ != nullptr) sample_->offer(candidate.sequence, run);
            });
        if (process::interrupted()) return Stop::interrupt;
        if (process::Clock::now() >= end) return Stop::time_limit;
        const bool has_planned_rows = std::ranges::count(active, StrategyKind::combinatorial) > 0;
        if (!has_planned_rows && count > 2 * last_gain + least_patience) break;
        if (count % rounds_between_resets == 0) {
            portfolio_.forget_static_state(false);
            refocus();
        }
        after_round();
    }
    return Stop::nothing_left;
}

bool CoverageSearch::trim(TestCase& test_case) {
    constexpr unsigned budget = 24;
    constexpr std::size_t longest_kept_text = 40;
    const auto features_of = [&](const sequence::Sequence& sequence) {
        const SequenceRun run = runner_.run(sequence);
        return test_case.ends_alike({.sequence = sequence}, run) ? features_.of(sequence, run) : std::vector<Feature>();
    };
    // What it first did on behalf of a class initialiser, it does not do again.
    const std::vector<Feature> again = features_of(test_case.actions);
    std::erase_if(test_case.features, [&](Feature each) { return !std::ranges::binary_search(again, each); });
    if (test_case.features.empty()) return false;

    // Short literals stay as they are: a fault shows less in a test of ones and zeros.
    std::pair shortest(test_case.actions.size(), text_length(test_case.actions));
    const auto still_works = [&](const sequence::Sequence& candidate) {
        const std::pair size(candidate.size(), text_length(candidate));
        const bool is_shorter =
            size.first < shortest.first || (shortest.second > longest_kept_text && size.second < shortest.second);
        if (!is_shorter || !std::ranges::includes(features_of(candidate), test_case.features)) return false;
        shortest = size;
        return true;
    };
    test_case.actions = search::minimised(test_case.actions, still_works, budget);
    return true;
}

}  // namespace fika::generate
