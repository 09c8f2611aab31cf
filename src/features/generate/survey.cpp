#include "survey.hpp"

#include <algorithm>

#include "fika/model/program/entry_point.hpp"
#include "fika/support/process/interrupt.hpp"
#include "fika/synthesis/search/minimise.hpp"
#include "strategies.hpp"

namespace fika::generate {
namespace {

std::size_t text_length(const sequence::Sequence& sequence) {
    std::size_t length = 0;
    for (const sequence::Statement& statement : sequence.statements) length = std::max(length, statement.text.size());
    return length;
}

}  // namespace

Survey::Survey(search::Campaign& campaign, const Scope& scope, const Options& options, Features& features,
               Contrast* contrast, search::Runner& runner)
    : campaign_(campaign), features_(features), contrast_(contrast), runner_(runner) {
    const program::Program& program = campaign.findings.program;
    for (const program::Class* type : program.classes()) {
        for (const program::Method& method : type->methods()) {
            const bool is_wanted = scope.includes(method) && is_entry_point(program, method);
            if (is_wanted && campaign.materials.actions.of(method) != nullptr) methods_.push_back(&method);
        }
    }
    campaign.focus = methods_;
    for (const search::StrategyKind kind : options.strategies) {
        if (kind == search::StrategyKind::random)
            strategies_.emplace_back(kind, search::make_random_strategy(campaign));
        if (kind == search::StrategyKind::guided)
            strategies_.emplace_back(kind, search::make_branch_strategy(campaign));
        if (kind == search::StrategyKind::combinatorial)
            strategies_.emplace_back(kind, make_combinatorial_strategy(campaign, options.plan));
    }
}

/// A method gets more of the random calls while it has code that has not run.
void Survey::refocus() {
    constexpr std::size_t weight_of_unfinished = 4;
    const auto is_unhit = [&](worker::ProbeId probe) {
        return !campaign_.archive[probe].shortest || campaign_.archive[probe].distance > 0;
    };
    campaign_.focus = methods_;
    for (const program::Method* method : methods_) {
        if (std::ranges::any_of(campaign_.probes.by_method[method->id], is_unhit)) {
            campaign_.focus.insert(campaign_.focus.end(), weight_of_unfinished - 1, method);
        }
    }
}

Survey::Round Survey::run_round() {
    Round round;
    for (const auto& [kind, strategy] : strategies_) {
        std::vector<search::Candidate> candidates = strategy->propose();
        round.has_planned_rows =
            round.has_planned_rows || (kind == search::StrategyKind::combinatorial && !candidates.empty());
        const std::vector<sequence::SequenceRun> runs = search::run_candidates(candidates, seen_, campaign_, runner_);
        for (std::size_t at = 0; at < runs.size(); ++at) {
            const search::Candidate& candidate = candidates[at];
            strategy->learn(candidate, runs[at], campaign_.learn(candidate.sequence, candidate.package, runs[at]));
            round.found = features_.offer(candidate.sequence, runs[at]) || round.found;
            if (contrast_ != nullptr) contrast_->offer(candidate.sequence, runs[at]);
        }
    }
    return round;
}

Stop Survey::run(process::Clock::time_point end, const std::function<void()>& after_round) {
    constexpr unsigned rounds_between_resets = 32;
    constexpr unsigned least_patience = 40;
    runner_.set_end(end);
    runner_.forget_static_state(false);
    unsigned last_find = 0;
    for (unsigned count = 1; !methods_.empty(); ++count) {
        const Round round = run_round();
        if (process::interrupted()) return Stop::interrupt;
        if (process::Clock::now() >= end) return Stop::time_limit;
        if (round.found) last_find = count;
        if (!round.has_planned_rows && count > 2 * last_find + least_patience) break;
        if (count % rounds_between_resets == 0) {
            runner_.forget_static_state(false);
            seen_.clear();
            refocus();
        }
        after_round();
    }
    return Stop::nothing_left;
}

bool Survey::trim(Specimen& specimen) {
    constexpr unsigned budget = 24;
    constexpr std::size_t longest_kept_text = 40;
    const auto features_of = [&](const sequence::Sequence& sequence) {
        const sequence::SequenceRun run = runner_.run(sequence);
        return specimen.ends_alike({.sequence = sequence}, run) ? features_.of(sequence, run) : std::vector<Feature>();
    };
    // What it first did on behalf of a class initialiser, it does not do again.
    const std::vector<Feature> again = features_of(specimen.actions);
    std::erase_if(specimen.features, [&](Feature each) { return !std::ranges::binary_search(again, each); });
    if (specimen.features.empty()) return false;

    // Short literals stay as they are: a fault shows less in a test of ones and zeros.
    std::pair shortest(specimen.actions.size(), text_length(specimen.actions));
    const auto still_works = [&](const sequence::Sequence& candidate) {
        const std::pair size(candidate.size(), text_length(candidate));
        const bool is_shorter =
            size.first < shortest.first || (shortest.second > longest_kept_text && size.second < shortest.second);
        if (!is_shorter || !std::ranges::includes(features_of(candidate), specimen.features)) return false;
        shortest = size;
        return true;
    };
    specimen.actions = search::minimised(specimen.actions, still_works, budget);
    return true;
}

std::optional<Plan> Survey::take_plan() {
    for (const auto& [kind, strategy] : strategies_) {
        if (kind == search::StrategyKind::combinatorial) return dynamic_cast<PlanStrategy&>(*strategy).take_plan();
    }
    return std::nullopt;
}

}  // namespace fika::generate
