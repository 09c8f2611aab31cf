#include "witnesses.hpp"

#include <algorithm>

#include "fika/model/frameworks/names.hpp"
#include "fika/model/sourcemap/class_names.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/construction/logs.hpp"
#include "fika/synthesis/search/editing.hpp"
#include "fika/synthesis/search/mutation.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "null_answers.hpp"
#include "polish.hpp"

namespace fika::generate {
namespace {

using sequence::Sequence;

bool is_fit(const SequenceRun& run) { return search::is_clean(run) && !search::is_accident(run); }

bool runs_cleanly(const SequenceRun& run, std::size_t goal) { return is_fit(run) && search::hits(run, goal); }

bool runs_all(const SequenceRun& run, const Solution& solution) {
    return is_fit(run) &&
           std::ranges::all_of(solution.goals, [&](std::size_t goal) { return search::hits(run, goal); });
}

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

/// Also if the JDK threw a cause, whose message another exception often repeats.
bool is_thrown_by_jdk(const SequenceRun& run) {
    return std::ranges::any_of(run.failure, [](const worker::Thrown& thrown) {
        const std::string_view top = thrown.frames.empty() ? std::string_view("java") : thrown.frames.front().type;
        return construction::is_among(split(top, '.').front(), " java javax jdk sun ") || top.starts_with("com.sun.");
    });
}

/// That of its last call of the project, or else that of the site.
const program::Class& class_under_test(const Sequence& sequence, const program::Class& of_site,
                                       const program::Program& program) {
    const program::Class* type = &of_site;
    for (const sequence::Statement& statement : sequence.statements) {
        const program::Class* owner =
            statement.is_invocation() ? program.find_in_project(statement.member.owner) : nullptr;
        const program::Class* receiver =
            statement.operation == sequence::Operation::call
                ? program.find_in_project(sequence::class_of(sequence[statement.inputs[0]].type))
                : nullptr;
        if (owner != nullptr) type = receiver != nullptr ? receiver : owner;
    }
    return source::outermost_class(program, *type);
}

}  // namespace

bool calls_hidden_code(const sequence::Statement& statement, construction::Actions& actions) {
    const construction::Action* action = actions.of(statement);
    return action != nullptr && !action->is_public();
}

std::vector<std::size_t> goals_run_by(const SequenceRun& run, const std::vector<Goal>& goals) {
    std::vector<std::size_t> found;
    for (const worker::Trace::Hit& hit : run.trace.hits) {
        if (hit.probe.index() >= goals.size()) break;
        if (hit.distance == 0 && goals[hit.probe.index()].needs_witness()) found.push_back(hit.probe.index());
    }
    return found;
}

/// Calls that have nothing to do with the last one belong in another test, whatever sites they run.
Solution WitnessMinimiser::coherent_part(std::size_t goal, const Solution& solution, const SequenceRun& run) {
    const Sequence& whole = solution.candidate.sequence;
    sequence::Variable last = whole.size() - 1;
    const Sequence part = search::slice(whole, last, whole.size());
    const SequenceRun part_run = part.size() < whole.size() ? runner_.run(part) : SequenceRun();
    const bool takes_part = runs_cleanly(part_run, goal) && part_run.end == run.end;
    return {{takes_part ? part : whole, solution.candidate.package},
            solution.strategy,
            run.completed(),
            takes_part || part.size() == whole.size() ? goals_run_by(takes_part ? part_run : run, state_.goals)
                                                      : std::vector{goal}};
}

/// A result says more than an exception, so a scenario that returns is worth a few tries.
Solution WitnessMinimiser::without_throw(std::size_t goal, Solution solution) {
    constexpr std::size_t tries = 24;
    if (solution.completed) return solution;
    const Candidate& candidate = solution.candidate;
    const search::Individual parent =
        state_.individual_of(candidate.sequence, candidate.package, runner_.run(candidate.sequence));
    const construction::Hints& hints = state_.guide_to(state_.goals[goal]).hints();
    const std::vector<Sequence> crossed = returning_.crossed_with(parent.sequence);
    for (std::size_t count = 0; count < crossed.size() + tries; ++count) {
        Sequence mutant = count < crossed.size() ? crossed[count] : search::mutant_of(parent, hints, state_.manager);
        if (!state_.admits(mutant) || !state_.manager.types.is_accessible(mutant, candidate.package)) continue;
        const SequenceRun run = runner_.run(mutant);
        if (search::seconds_lost_by(run) > 0) break;
        if (!run.completed() || !runs_all(run, solution)) continue;
        solution.candidate.sequence = std::move(mutant);
        solution.completed = true;
        break;
    }
    return solution;
}

Sequence WitnessMinimiser::shortened(std::size_t goal, const Solution& solution, worker::Fresh fresh) {
    constexpr unsigned warm_budget = 200;
    constexpr unsigned fresh_budget = 6;
    double lost = 0;
    bool completes = solution.completed;
    const auto runs_sites = [&](const Sequence& sequence) {
        if (lost > 0.35 || calls_hidden_code(sequence.statements.back(), state_.manager.actions)) return false;
        const SequenceRun run = runner_.run(sequence, fresh);
        if (fresh == worker::Fresh::nothing) lost += search::seconds_lost_by(run);
        const bool ends_well = run.completed() || (!completes && run.statements_run() + 1 == sequence.size());
        if (!ends_well || !runs_all(run, solution)) return false;
        completes = run.completed();
        return true;
    };
    if (fresh != worker::Fresh::nothing)
        return search::minimised(solution.candidate.sequence, runs_sites, fresh_budget);

    const std::string_view package = solution.candidate.package;
    const bool seeks_insight =
        completes && !is_thrifty_ &&
        !means(state_.findings.sites[state_.goals[goal].site].target.owner, frameworks::Meaning::logger);
    unsigned insight = seeks_insight ? insight_.of(solution.candidate.sequence, package, goal) : 0;
    const auto still_works = [&](const Sequence& sequence) {
        return runs_sites(sequence) && (insight == 0 || insight_.of(sequence, package, goal) >= insight);
    };
    Sequence shortest = search::minimised(solution.candidate.sequence, still_works, warm_budget);
    if (seeks_insight && insight < Insight::most) {
        insight = insight_.of(shortest, package, goal);
        const Sequence richer = with_more_insight(shortest, goal, package, insight, runs_sites);
        if (richer != shortest) shortest = search::minimised(richer, still_works, warm_budget / 2);
    }
    const SequenceRun run = std::move(runner_.run_in_full({&shortest, 1}, fresh).front());
    Sequence plainest = polished(shortest, run.values, solution.candidate.package, state_.manager, still_works);
    if (plainest != shortest) plainest = search::minimised(std::move(plainest), still_works, warm_budget / 4);
    plainest = with_texts_stubbed(std::move(plainest), state_.manager.types, runner_, still_works);
    return with_log_captured(std::move(plainest), solution, completes);
}

Sequence WitnessMinimiser::with_more_insight(Sequence sequence, std::size_t goal, std::string_view package,
                                             unsigned& insight,
                                             const std::function<bool(const Sequence&)>& runs_sites) {
    constexpr unsigned tries = 80;
    const construction::Hints& hints = state_.guide_to(state_.goals[goal]).hints();
    const search::Individual parent = state_.individual_of(sequence, package, runner_.run(sequence));
    for (unsigned count = 0; count < tries && insight < Insight::most; ++count) {
        Sequence mutant = search::mutant_of(parent, hints, state_.manager);
        // A further call at the end would make it a test of something else.
        if (!state_.admits(mutant) || mutant.statements.back().member != parent.sequence.statements.back().member ||
            !state_.manager.types.is_accessible(mutant, package) || !runs_sites(mutant))
            continue;
        if (const unsigned its = insight_.of(mutant, package, goal); its > insight) {
            insight = its;
            sequence = std::move(mutant);
        }
    }
    return sequence;
}

/// All that a logger's call does is to write a message.
Sequence WitnessMinimiser::with_log_captured(Sequence sequence, const Solution& solution, bool completes) {
    if (std::ranges::count(sequence.statements, sequence::Operation::log_capture, &sequence::Statement::operation) > 0)
        return sequence;
    for (const std::size_t goal : solution.goals) {
        const reach::Site& site = state_.findings.sites[state_.goals[goal].site];
        if (!means(site.target.owner, frameworks::Meaning::logger)) continue;
        for (sequence::Statement& capture :
             construction::log_captures_for(*state_.program[site.caller()].owner, state_.manager.types)) {
            Sequence captured = sequence.with_inserted(0, {{std::move(capture)}});
            Sequence read = captured;
            if (!completes) read.add(sequence::caught("Ljava/lang/Throwable;"));
            read.add(sequence::call({"java/lang/Object", "toString", "()Ljava/lang/String;"}, 0, {}));
            const SequenceRun run = std::move(runner_.run_in_full({&read, 1}, worker::Fresh::nothing).front());
            if (run.completed() && runs_all(run, solution) && !run.values.back().text.empty()) return captured;
        }
        break;
    }
    return sequence;
}

SequenceRun WitnessMinimiser::run_cold(const Sequence& sequence) {
    const process::Clock::time_point start = process::Clock::now();
    SequenceRun run = std::move(runner_.run_from_scratch({&sequence, 1}, worker::Fresh::project).front());
    if (first_cold_run_.count() == 0) first_cold_run_ = process::Clock::now() - start;
    return run;
}

std::optional<Witness> WitnessMinimiser::witness_for(std::size_t goal, const Solution& best, const Solution& first) {
    // A site in a class initialiser does not run again, and no shorter sequence could keep it. This run uses those up.
    runner_.run(best.candidate.sequence);
    if (const SequenceRun again = runner_.run(best.candidate.sequence); runs_cleanly(again, goal)) {
        Solution solution = coherent_part(goal, best, again);
        if (!is_thrifty_) solution.goals = {goal};
        solution = without_throw(goal, std::move(solution));
        Sequence sequence = shortened(goal, solution, worker::Fresh::nothing);
        SequenceRun run = run_cold(sequence);
        // Calls may have stayed for the sake of sites that ran only with what was left in static fields.
        const auto is_lost = [&](std::size_t other) { return !search::hits(run, other); };
        if (runs_cleanly(run, goal) && std::erase_if(solution.goals, is_lost) > 0) {
            sequence = shortened(goal, solution, worker::Fresh::nothing);
            run = run_cold(sequence);
        }
        if (runs_cleanly(run, goal)) return accept(goal, solution, std::move(sequence), run);
    }

    // Static state has a part in it.
    SequenceRun run = run_cold(first.candidate.sequence);
    if (runs_cleanly(run, goal)) {
        Sequence sequence =
            shortened(goal, {first.candidate, first.strategy, run.completed(), {goal}}, worker::Fresh::project);
        if (sequence == first.candidate.sequence) return accept(goal, first, std::move(sequence), run);
        const SequenceRun again = run_cold(sequence);
        if (runs_cleanly(again, goal)) return accept(goal, first, std::move(sequence), again);
        return accept(goal, first, first.candidate.sequence, run);
    }
    Goal& missed = state_.goals[goal];
    if (run.end == SequenceRun::End::abandoned) {
        missed.reject(Miss::out_of_time, {});
    } else if (search::is_clean(run) && search::hits(run, goal)) {
        // Only this run tells the causes of its exception.
        missed.needs_return = true;
        missed.reject(Miss::accident, run.failure.back().type);
    } else if (!run.side_effect.empty()) {
        missed.reject(Miss::side_effect, run.side_effect);
    } else {
        missed.reject(Miss::not_proven, "it ran in the search, but not again with new static state");
        runner_.forget_static_state(missed.rejections == 3);
    }
    return std::nullopt;
}

std::optional<Witness> WitnessMinimiser::accept(std::size_t goal, const Solution& solution, Sequence sequence,
                                                const SequenceRun& run) {
    sequence = sequence.prefix(run.statements_run() + 1);
    const std::optional<std::string_view> package = home_of(sequence, solution.candidate.package, state_.manager.types);
    if (!package) {
        state_.goals[goal].reject(Miss::not_proven, "no package can see all that the sequence uses");
        return std::nullopt;
    }
    const program::Method& caller = state_.program[state_.findings.sites[state_.goals[goal].site].caller()];
    const program::Class& home = class_under_test(sequence, *caller.owner, state_.program);
    std::vector<std::size_t> goals = goals_run_by(run, state_.goals);
    for (const std::size_t other : goals) state_.goals[other].state = Goal::State::witnessed;
    return Witness{std::move(sequence),
                   *package,
                   solution.strategy,
                   run.completed() ? "" : run.failure.front().type,
                   std::move(goals),
                   is_thrown_by_jdk(run),
                   &home};
}

}  // namespace fika::generate
