#include "drafts.hpp"

#include <algorithm>

#include "log_levels.hpp"
#include "minimise.hpp"
#include "mutation.hpp"

namespace fika::generate {
namespace {

using sequence::Sequence;

bool runs_cleanly(const jvm::SequenceRun& run, std::size_t goal) { return is_clean(run) && hits(run, goal); }

/// That of the last class of the project that it calls, unless it needs the one that it was made for.
std::optional<std::string_view> home_of(const Sequence& sequence, std::string_view made_for,
                                        const sequence::Types& types) {
    for (sequence::Variable at = sequence.size(); at-- > 0;) {
        const program::Class* owner = types.program().find_in_project(sequence[at].member.owner);
        if (owner != nullptr && types.is_accessible(sequence, owner->package())) return owner->package();
    }
    if (types.is_accessible(sequence, made_for)) return made_for;
    return std::nullopt;
}

}  // namespace

bool calls_hidden_code(const Sequence& sequence, Actions& actions) {
    return std::ranges::any_of(sequence.statements, [&](const sequence::Statement& statement) {
        const Action* action = actions.of(statement);
        return action != nullptr && !action->is_public();
    });
}

bool Drafter::is_repeatable(std::size_t goal, const Find& find) {
    return runs_cleanly(runner_.run(find.candidate.sequence), goal);
}

/// JaCoCo does not record the last line before an exception, so a scenario that returns is worth a few tries.
Find Drafter::without_throw(std::size_t goal, Find find) {
    constexpr std::size_t tries = 32;
    if (find.completed) return find;
    const Candidate& candidate = find.candidate;
    const Trial parent = campaign_.trial_of(candidate.sequence, candidate.package, runner_.run(candidate.sequence));
    const Hints& hints = campaign_.guide_to(campaign_.goals[goal]).hints();
    for (std::size_t count = 0; count < tries; ++count) {
        Sequence mutant = mutant_of(parent, hints, campaign_.materials);
        if (!campaign_.admits(mutant)) continue;
        const jvm::SequenceRun run = runner_.run(mutant);
        if (seconds_lost_by(run) > 0) break;
        if (!run.completed() || !runs_cleanly(run, goal)) continue;
        find.candidate.sequence = std::move(mutant);
        find.completed = true;
        break;
    }
    return find;
}

Sequence Drafter::shortened(std::size_t goal, const Find& find, jvm::Fresh fresh) {
    constexpr unsigned warm_budget = 200;
    constexpr unsigned fresh_budget = 12;
    double lost = 0;
    bool completes = find.completed;
    const auto still_works = [&](const Sequence& sequence) {
        if (lost > 1) return false;
        const jvm::SequenceRun run = runner_.run(sequence, fresh);
        if (fresh == jvm::Fresh::nothing) lost += seconds_lost_by(run);
        const bool ends_well = run.completed() || (!completes && run.statements_run() + 1 == sequence.size());
        if (!ends_well || !runs_cleanly(run, goal)) return false;
        completes = run.completed();
        return true;
    };
    return minimised(find.candidate.sequence, still_works, fresh == jvm::Fresh::nothing ? warm_budget : fresh_budget);
}

jvm::SequenceRun Drafter::run_cold(const Sequence& sequence) {
    const process::Clock::time_point start = process::Clock::now();
    jvm::SequenceRun run = std::move(runner_.run_from_scratch({&sequence, 1}).front());
    cold_time_ += process::Clock::now() - start;
    ++cold_runs_;
    return run;
}

std::optional<Draft> Drafter::draft(std::size_t goal, const Find& best, const Find& first) {
    if (is_repeatable(goal, best)) {
        const Find find = without_throw(goal, best);
        Sequence sequence = shortened(goal, find, jvm::Fresh::nothing);
        const jvm::SequenceRun run = run_cold(sequence);
        if (runs_cleanly(run, goal)) return accept(goal, find, std::move(sequence), run);
    }

    // Static state has a part in it.
    jvm::SequenceRun run = run_cold(first.candidate.sequence);
    if (runs_cleanly(run, goal)) {
        Sequence sequence = shortened(goal, first, jvm::Fresh::project);
        const jvm::SequenceRun again = run_cold(sequence);
        if (runs_cleanly(again, goal)) return accept(goal, first, std::move(sequence), again);
        return accept(goal, first, first.candidate.sequence, run);
    }
    Goal& missed = campaign_.goals[goal];
    if (run.end == jvm::SequenceRun::End::abandoned) {
        missed.setback = {Miss::out_of_time, {}, 0};
    } else if (!run.side_effect.empty()) {
        missed.reject(Miss::side_effect, run.side_effect);
    } else {
        missed.reject(Miss::not_proven, "it ran only with what earlier runs had left in static fields");
        runner_.forget_static_state(missed.rejections == 3);
    }
    return std::nullopt;
}

std::optional<Draft> Drafter::accept(std::size_t goal, const Find& find, Sequence sequence,
                                     const jvm::SequenceRun& run) {
    sequence = sequence.prefix(run.statements_run() + 1);
    const std::optional<std::string_view> package =
        home_of(sequence, find.candidate.package, campaign_.materials.types);
    if (!package) {
        campaign_.goals[goal].reject(Miss::not_proven, "no package can see all that the sequence uses");
        return std::nullopt;
    }
    if (run.completed()) restore_log_levels(sequence);
    Draft draft{std::move(sequence), *package, find.strategy, run.completed() ? "" : run.failure.front().type, {goal}};
    for (const jvm::Trace::Hit& hit : run.trace.hits) {
        const std::size_t other = hit.probe.index();
        if (other >= campaign_.goals.size() || hit.distance != 0 || !campaign_.goals[other].is_open()) continue;
        campaign_.goals[other].state = Goal::State::drafted;
        if (other != goal) draft.goals.push_back(other);
    }
    return draft;
}

}  // namespace fika::generate
