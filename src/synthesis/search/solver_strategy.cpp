#include <algorithm>
#include <utility>

#include "fika/support/base/error.hpp"
#include "fika/support/process/interrupt.hpp"
#include "fika/synthesis/search/strategy.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "fika/synthesis/symbolic/refutation.hpp"

namespace fika::search {
namespace {

using process::Clock;

constexpr unsigned visits_before_solving = 4;
constexpr std::size_t most_solved_paths = 3;
constexpr unsigned most_doublings = 5;
constexpr std::chrono::milliseconds first_allowance{1000};
/// Beside other strategies, the solver gets this and a quarter of the time so far.
constexpr std::chrono::seconds head_start{4};

/// What the solver has been asked about one site.
struct SolverProgress {
    unsigned attempts = 0;
    std::size_t next_path = 0;
    unsigned doublings = 0;
    bool wants_more_time = false;
    bool finished = false;
};

symbolic::Goal goal_along(std::span<const reach::Step> path, const reach::Site& site) {
    using Mode = symbolic::Goal::Mode;
    // The first input may not do on the JVM what it did in the executor.
    symbolic::Goal goal{.mode = Mode::require, .paths_wanted = 3};
    for (const program::CodeLocation at : site.locations()) goal.waypoints.push_back({at, 0});
    unsigned calls_left = path.size();
    for (const reach::Step& step : path) {
        if (--calls_left > 0) goal.waypoints.push_back({step.at, calls_left});
        // A lambda or callback runs later than the instruction that stands for it.
        const bool is_call = step.kind == callgraph::EdgeKind::direct || step.kind == callgraph::EdgeKind::dispatch;
        if (!is_call || step.at.method != step.method) goal.mode = Mode::arrive;
    }
    // A method reference still has to be invoked.
    if (site.deferred) goal.mode = Mode::pass;
    return goal;
}

class SolverStrategy final : public Strategy {
public:
    SolverStrategy(SearchState& state, const Subject& subject, std::span<const StrategyKind> in_use,
                   Clock::time_point end)
        : state_(state),
          environment_(subject.runtime, subject.class_path, {}, worker::SideEffects::refused),
          is_alone_(in_use.size() == 1),
          follows_guide_(std::ranges::count(in_use, StrategyKind::guided) > 0),
          progress_(state.goals.size()),
          end_(end) {}

    std::vector<Candidate> propose() override {
        while (Clock::now() < end_ && !process::interrupted()) {
            if (!is_alone_ && spent_ > head_start + (Clock::now() - start_) / 4) break;
            const std::optional<std::size_t> goal = next_goal();
            if (!goal) break;
            const Clock::time_point before = Clock::now();
            std::vector<Candidate> candidates = ask(state_.goals[*goal], progress_[*goal]);
            spent_ += Clock::now() - before;
            if (!candidates.empty() || !is_alone_) return candidates;
        }
        return {};
    }

private:
    /// Of those asked about least, one at which a condition is in the way.
    std::optional<std::size_t> next_goal() {
        std::optional<std::size_t> best;
        unsigned best_rank = 0;
        for (std::size_t at = 0; at < progress_.size(); ++at) {
            const Goal& goal = state_.goals[at];
            if (!goal.is_open() || progress_[at].finished ||
                (follows_guide_ && goal.idle_visits < visits_before_solving))
                continue;
            unsigned rank = progress_[at].attempts;
            if (best && rank >= best_rank) continue;
            if (goal.guide && !is_at_condition(*goal.guide)) rank += 2;
            if (best && rank >= best_rank) continue;
            best = at;
            best_rank = rank;
        }
        return best;
    }

    [[nodiscard]] bool is_at_condition(const Guide& guide) const {
        const std::vector<Guide::Approach> nearest = guide.approaches(state_.archive, 1);
        return !nearest.empty() && state_.archive[nearest[0].waypoint->probe].distance > 0;
    }

    std::vector<Candidate> ask(Goal& goal, SolverProgress& progress) {
        const findings::Findings& findings = state_.findings;
        const reach::Site& site = findings.sites[goal.site];
        const std::size_t path_count = findings.routes.entry_points(site.caller()).size();
        std::vector<reach::Step> path = findings.shortest_path(site);
        if (progress.next_path < path_count) {
            path = findings.routes.steps(site.caller(), progress.next_path);
            path.push_back({site.caller(), site.at()});
        }
        std::vector<Candidate> candidates = solve(goal, path, progress);
        ++progress.attempts;
        if (++progress.next_path >= std::min(path_count, most_solved_paths)) {
            progress.next_path = 0;
            progress.finished =
                !std::exchange(progress.wants_more_time, false) || ++progress.doublings > most_doublings;
        }
        return candidates;
    }

    std::vector<Candidate> solve(Goal& goal, std::span<const reach::Step> path, SolverProgress& progress) {
        const program::Program& program = state_.program;
        const reach::Site& site = state_.findings.sites[goal.site];
        const program::Method& entry = program[path.front().method];
        if (!program.sees(*entry.owner)) return {};
        const sequence::Sequence nearest = nearest_sequence(goal, entry.owner->package());
        symbolic::Query query{.method = &entry,
                              .goal = goal_along(path, site),
                              .end = std::min(end_, Clock::now() + first_allowance * (1U << progress.doublings)),
                              .makers = &state_.manager.makers};
        query.bounds.idle = 400 * (progress.attempts + 1);
        query.bounds.steps = 200'000;
        query.pool = [&](std::string_view type) { return known_objects(type, entry, nearest); };
        query.jvm = [&](const sequence::Sequence& code) {
            return run_sequence(worker_, code, symbolic::options_for_external_calls(query.end));
        };
        std::vector<Candidate> candidates;
        for (const symbolic::PathReport& found : symbolic::explore(program, query).paths) {
            if (found.reaches_goal && !found.witness.empty())
                candidates.push_back({found.witness, entry.owner->package(), &goal});
        }
        if (!candidates.empty()) return candidates;
        progress.wants_more_time = progress.wants_more_time || Clock::now() >= query.end;
        if (progress.attempts == 0 && symbolic::is_infeasible(program, site.locations(), query.end, query.makers))
            goal.give_up(Miss::infeasible, "no input satisfies the conditions on the way to it");
        return {};
    }

    sequence::Sequence nearest_sequence(Goal& goal, std::string_view package) {
        for (const Guide::Approach& approach : state_.guide_to(goal).approaches(state_.archive, 4)) {
            const sequence::Sequence& sequence = state_.archive[approach.waypoint->probe].shortest->sequence;
            if (state_.manager.types.is_accessible(sequence, package)) return sequence;
        }
        return {};
    }

    /// Sequences that end in an object of the type: what the nearest miss gave to the entry point, and then the pool's.
    [[nodiscard]] std::vector<sequence::Sequence> known_objects(std::string_view type, const program::Method& entry,
                                                                const sequence::Sequence& nearest) const {
        constexpr std::size_t most = 16;
        const sequence::Types& types = state_.manager.types;
        std::vector<sequence::Sequence> objects;
        for (sequence::Variable at = nearest.size(); at-- > 0 && objects.empty();) {
            if (nearest[at].member.name != entry.name() || nearest[at].member.descriptor != entry.descriptor())
                continue;
            for (const sequence::Variable input : nearest[at].inputs) {
                if (!nearest[input].is_constant() && types.is_subtype(nearest[input].type, type))
                    objects.emplace_back(nearest.prefix(at)).add(sequence::cast(nearest[input].type, input));
            }
        }
        const program::Class* wanted = types.find(type);
        if (wanted == nullptr) return objects;
        for (const Component* component : state_.manager.pool.all(*wanted, entry.owner->package())) {
            if (objects.size() >= most) break;
            sequence::Sequence& sequence = objects.emplace_back(component->sequence);
            if (component->object + 1 < sequence.size())
                sequence.add(sequence::cast(sequence[component->object].type, component->object));
        }
        return objects;
    }

    SearchState& state_;
    worker::Environment environment_;
    worker::Worker worker_{environment_};  ///< Its JVM starts when library code first needs a real one.
    bool is_alone_;
    bool follows_guide_;
    std::vector<SolverProgress> progress_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point end_;
    Clock::duration spent_{};
};

}  // namespace

std::unique_ptr<Strategy> make_solver_strategy(SearchState& state, const Subject& subject,
                                               std::span<const StrategyKind> in_use, Clock::time_point end) {
    try {
        symbolic::require_solver();
    } catch (const InputError& error) {
        subject.context.diagnostics.add("no-solver", error.location(),
                                        error.cause() + ", so guards are left to search. " + error.remedy());
        return nullptr;
    }
    return std::make_unique<SolverStrategy>(state, subject, in_use, end);
}

}  // namespace fika::search
