#include <algorithm>

#include "fika/synthesis/search/builder.hpp"
#include "fika/synthesis/search/mutation.hpp"
#include "fika/synthesis/search/strategy.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "odds.hpp"

namespace fika::search {
namespace {

constexpr double runs_per_second = 2000;

/// The sequences that have come nearest to one site.
struct Population {
    struct Member {
        double fitness;
        SharedIndividual individual;
    };

    std::vector<Member> members;  ///< Best first.
    double best = Guide::nowhere;
    /// In runs. It shrinks with each step forward, so the time goes where it pays.
    double effort = 0;
};

class GuidedStrategy final : public Strategy {
public:
    explicit GuidedStrategy(SearchState& state)
        : state_(state), manager_(state.manager), random_(manager_.random), populations_(state.goals.size()) {}

    std::vector<Candidate> propose() override {
        std::vector<std::tuple<double, std::uint64_t, Goal*>> queue;
        for (Goal& goal : state_.goals) {
            if (goal.is_open()) queue.emplace_back(population_of(goal).effort, random_.next(), &goal);
        }
        const auto end = queue.begin() + static_cast<std::ptrdiff_t>(std::min(queue.size(), odds::goals_per_round));
        std::partial_sort(queue.begin(), end, queue.end());
        std::vector<Candidate> candidates;
        for (auto next = queue.begin(); next != end; ++next) visit(*std::get<Goal*>(*next), candidates);
        return candidates;
    }

    void learn(const Candidate& candidate, const sequence::SequenceRun& run, bool novel) override {
        Goal& goal = *candidate.goal;
        Population& population = population_of(goal);
        if (run.end != sequence::SequenceRun::End::threw && !run.completed())
            population.effort += runs_per_second * seconds_lost_by(run);
        const Guide& guide = state_.guide_to(goal);
        const double fitness = guide.fitness(run.trace);
        if (!is_clean(run) || fitness == Guide::nowhere) return;
        // One that only does as well is worth having if it differs in some way, which chance may decide.
        if (fitness > population.best + 1 ||
            (fitness >= population.best && !novel && !random_.percent(odds::admit_equal_fitness)))
            return;
        if (novel) population.effort *= odds::effort_after_novelty;

        Individual individual = state_.individual_of(candidate.sequence, candidate.package, run);
        individual.comparisons = comparisons_for(guide, run.trace);
        admit(goal, {fitness, std::make_shared<Individual>(std::move(individual))});
    }

private:
    Population& population_of(const Goal& goal) {
        return populations_[static_cast<std::size_t>(&goal - state_.goals.data())];
    }

    /// Those that stand in the way, nearest first. Then some that no run has got past, as a helper's may be.
    std::vector<worker::Trace::Comparison> comparisons_for(const Guide& guide, const worker::Trace& trace) {
        constexpr std::size_t most = 12;
        std::vector<std::pair<double, const worker::Trace::Comparison*>> ranked;
        for (const worker::Trace::Comparison& comparison : trace.comparisons) {
            if (const Waypoint* waypoint = guide.waypoint(comparison.probe)) {
                ranked.emplace_back(waypoint->level + (state_.archive[comparison.probe].distance > 0 ? 0 : 1000),
                                    &comparison);
            } else if (state_.archive[comparison.probe].distance > 0) {
                ranked.emplace_back(500 + random_.fraction(), &comparison);
            }
        }
        std::ranges::sort(ranked);
        std::vector<worker::Trace::Comparison> comparisons;
        for (std::size_t at = 0; at < std::min(ranked.size(), most); ++at) comparisons.push_back(*ranked[at].second);
        return comparisons;
    }

    void admit(Goal& goal, Population::Member member) {
        Population& population = population_of(goal);
        if (member.fitness < population.best - odds::least_gain) {
            population.effort *= odds::effort_after_gain;
            goal.idle_visits = 0;
        }
        population.best = std::min(population.best, member.fitness);
        std::vector<Population::Member>& members = population.members;
        members.insert(std::ranges::lower_bound(members, member.fitness, {}, &Population::Member::fitness),
                       std::move(member));
        if (members.size() <= odds::largest_population) return;
        // Of the last two, the longer goes, or sequences would only ever grow.
        const auto cost = [](const Population::Member& of) {
            return std::pair(of.fitness, of.individual->sequence.size());
        };
        members.erase(members.end() - (cost(members.end()[-2]) > cost(members.back()) ? 2 : 1));
    }

    void visit(Goal& goal, std::vector<Candidate>& candidates) {
        const Guide& guide = state_.guide_to(goal);
        Population& population = population_of(goal);
        population.effort += odds::candidates_per_goal;
        ++goal.idle_visits;
        // What was aimed at other sites, or at none, may have come nearer.
        const std::vector<Guide::Approach> approaches = guide.approaches(state_.archive, odds::parents_in_archive);
        if (!approaches.empty() && approaches[0].fitness < population.best) {
            admit(goal, {approaches[0].fitness, state_.archive[approaches[0].waypoint->probe].shortest});
        }
        for (std::size_t count = 0; count < odds::candidates_per_goal; ++count) {
            const Individual* parent = nullptr;
            if (!approaches.empty() &&
                random_.percent(goal.idle_visits > odds::visits_until_stuck ? odds::mutate_parent_when_stuck
                                                                            : odds::mutate_parent)) {
                const Archive::Slot& slot = state_.archive[random_.pick_early(approaches).waypoint->probe];
                parent = random_.percent(odds::parent_from_population)
                             ? random_.pick_early(population.members).individual.get()
                         : slot.other && random_.percent(odds::recent_parent_from_archive) ? slot.other.get()
                                                                                           : slot.shortest.get();
            }
            Candidate candidate = parent != nullptr ? offspring(*parent, guide) : fresh(guide);
            candidate.goal = &goal;
            candidates.push_back(std::move(candidate));
        }
    }

    Candidate offspring(const Individual& parent, const Guide& guide) {
        Candidate candidate{.package = parent.package};
        const Entry* entry = random_.percent(odds::call_entry_after_parent) ? choose_entry(guide) : nullptr;
        if (entry == nullptr || !entry->action->visibility.allows(parent.package)) {
            candidate.sequence = mutant_of(parent, guide.hints(), manager_);
        } else {
            candidate.sequence = parent.sequence.prefix(static_cast<sequence::Variable>(parent.classes.size()));
            enter(*entry, guide, candidate);
        }
        return candidate;
    }

    const Entry* choose_entry(const Guide& guide) {
        WeightedChoice<const Entry> choice(random_);
        for (const Entry& entry : guide.entries()) choice.offer(&entry, entry.weight * entry.action->tolerance());
        return choice.chosen();
    }

    Candidate fresh(const Guide& guide) {
        const Entry* entry = choose_entry(guide);
        if (entry == nullptr) return {};
        const program::Class& owner = *entry->method->owner;
        Candidate candidate{.package = entry->action->visibility.only_in.value_or(owner.package())};
        const construction::Example* example =
            random_.percent(odds::start_from_example) ? choose_example(*entry) : nullptr;
        if (example != nullptr && entry->action->visibility.allows(example->package)) {
            candidate.package = example->package;
            Builder(manager_, guide.hints(), candidate.package, candidate.sequence).replay(*example);
            if (random_.percent(odds::keep_whole_example)) return candidate;
            candidate.sequence =
                candidate.sequence.prefix(candidate.sequence.size() - random_.early(candidate.sequence.size()));
        }
        enter(*entry, guide, candidate);
        return candidate;
    }

    /// More likely one that calls the entry.
    const construction::Example* choose_example(const Entry& entry) {
        const std::vector<const construction::Example*>& examples = manager_.examples.of(*entry.method->owner);
        const auto is_entry = [&](const sequence::Statement& statement) {
            return statement.member.name == entry.method->name();
        };
        const construction::Example* example = nullptr;
        for (unsigned draw = 0; draw < odds::example_draws && !examples.empty(); ++draw) {
            example = random_.pick_early(examples);
            if (std::ranges::any_of(example->sequence.statements, is_entry)) break;
        }
        return example;
    }

    /// Adds a call of the entry, and now and then calls on what that returns, which may be what runs the site.
    void enter(const Entry& entry, const Guide& guide, Candidate& candidate) {
        Builder builder(manager_, guide.hints(), candidate.package, candidate.sequence);
        construction::Action action = *entry.action;
        std::optional<sequence::Variable> receiver;
        if (action.needs_receiver()) {
            const std::string_view owner = entry.method->owner->name();
            receiver = builder.existing(sequence::descriptor_of(owner));
            if (!receiver) receiver = builder.object(sequence::Type::of_class(owner));
            if (!receiver) return;
            if (entry.method != action.method)
                action.signature.parameters = sequence::parse_method_signature(entry.method->descriptor()).parameters;
        }
        std::optional<sequence::Variable> result = builder.perform(action, receiver);
        while (result && random_.percent(odds::call_on_result)) {
            const program::Class* type = manager_.types.find(candidate.sequence[*result].type);
            if (type == nullptr || !(type->in_project() || type->access().is_abstract())) break;
            result = builder.exercise(*result, *type, false);
        }
    }

    SearchState& state_;
    ComponentManager& manager_;
    Random& random_;
    std::vector<Population> populations_;
};

}  // namespace

std::unique_ptr<Strategy> make_guided_strategy(SearchState& state) { return std::make_unique<GuidedStrategy>(state); }

}  // namespace fika::search
