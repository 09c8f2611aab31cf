#include "survey.hpp"

#include <algorithm>

#include "fika/model/program/entry_point.hpp"
#include "fika/support/process/interrupt.hpp"
#include "fika/synthesis/search/minimise.hpp"

namespace fika::generate {
namespace {

std::size_t text_length(const sequence::Sequence& sequence) {
    std::size_t length = 0;
    for (const sequence::Statement& statement : sequence.statements) length = std::max(length, statement.text.size());
    return length;
}

/// Makes the public methods of the chosen classes the focus, which the strategies read as they start.
std::vector<const program::Method*> focus_on(const Scope& scope, search::Campaign& campaign) {
    for (const program::Class* type : campaign.program.classes()) {
        for (const program::Method& method : type->methods()) {
            const bool is_wanted = scope.includes(method) && is_entry_point(campaign.program, method);
            if (is_wanted && campaign.materials.actions.of(method) != nullptr) campaign.focus.push_back(&method);
        }
    }
    return campaign.focus;
}

}  // namespace

Survey::Survey(const search::Subject& subject, search::Campaign& campaign, const Scope& scope, const Options& options,
               Features& features, Contrast* contrast, search::Runner& runner)
    : campaign_(campaign),
      features_(features),
      contrast_(contrast),
      runner_(runner),
      methods_(focus_on(scope, campaign)),
      portfolio_(subject, options, campaign, runner) {}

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

Stop Survey::run(process::Clock::time_point end, const std::function<void()>& after_round) {
    constexpr unsigned rounds_between_resets = 32;
    constexpr unsigned least_patience = 40;
    runner_.set_end(end);
    runner_.forget_static_state(false);
    unsigned last_find = 0;
    for (unsigned count = 1; !methods_.empty(); ++count) {
        const std::vector<search::StrategyKind> active = portfolio_.run_round(
            [&](search::StrategyKind, const search::Candidate& candidate, const sequence::SequenceRun& run) {
                if (features_.offer(candidate.sequence, run)) last_find = count;
                if (contrast_ != nullptr) contrast_->offer(candidate.sequence, run);
            });
        if (process::interrupted()) return Stop::interrupt;
        if (process::Clock::now() >= end) return Stop::time_limit;
        const bool has_planned_rows = std::ranges::count(active, search::StrategyKind::combinatorial) > 0;
        if (!has_planned_rows && count > 2 * last_find + least_patience) break;
        if (count % rounds_between_resets == 0) {
            portfolio_.forget_static_state(false);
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

}  // namespace fika::generate
