#include "fika/synthesis/search/builder.hpp"
#include "fika/synthesis/search/strategy.hpp"
#include "odds.hpp"

namespace fika::search {
namespace {

class RandomStrategy final : public Strategy {
public:
    explicit RandomStrategy(SearchState& state) : state_(state), manager_(state.manager), random_(manager_.random) {
        for (const program::Class* type : manager_.classes) {
            for (const program::Method& method : type->methods()) methods_.push_back(&method);
        }
    }

    std::vector<Candidate> propose() override {
        std::vector<const Goal*> open;
        for (const Goal& goal : state_.goals) {
            if (goal.is_open()) open.push_back(&goal);
        }
        std::vector<Candidate> candidates;
        while ((!open.empty() || !state_.focus.empty()) && candidates.size() < odds::random_candidates_per_round) {
            const bool extends = !state_.archive.novel_runs().empty() && random_.percent(odds::extend_novel_sequence);
            candidates.push_back(
                extends ? extension()
                        : fresh(open.empty() ? *random_.pick(state_.focus) : choose_method(*random_.pick(open))));
        }
        return candidates;
    }

private:
    /// Mostly an entry point of the site. Else a method beside one, or any, for the objects that it adds to the pool.
    const program::Method& choose_method(const Goal& goal) {
        const findings::Findings& findings = state_.findings;
        const program::MethodId caller = random_.pick(findings.sites[goal.site].copies).caller;
        const std::span<const program::MethodId> entries = findings.routes.entry_points(caller);
        if (entries.empty() || random_.percent(odds::call_any_method)) return *random_.pick(methods_);
        const program::Method& entry = findings.program[random_.pick_early(entries)];
        if (!state_.program.sees(*entry.owner)) return *random_.pick(methods_);
        return random_.percent(odds::call_entry_point) ? entry : random_.pick(entry.owner->methods());
    }

    Candidate fresh(const program::Method& method) {
        const construction::Hints hints{.methods = {&method}, .classes = {method.owner}};
        Candidate candidate{.package = method.owner->package()};
        const std::vector<const construction::Example*>& examples = manager_.examples.of(*method.owner);
        const construction::Example* example =
            !examples.empty() && random_.percent(odds::replay_example_instead) ? random_.pick(examples) : nullptr;
        if (example != nullptr) candidate.package = example->package;
        Builder builder(manager_, hints, candidate.package, candidate.sequence);
        const construction::Action* action = manager_.actions.of(method);
        if (example != nullptr) {
            builder.replay(*example);
        } else if (action != nullptr && action->is_public()) {
            builder.perform(*action);
        } else {
            builder.object(sequence::Type::of_class(method.owner->name()));
        }
        return candidate;
    }

    /// One more call on an object of a sequence that did something new, and more likely of a recent one.
    Candidate extension() {
        const std::vector<SharedIndividual>& novel_runs = state_.archive.novel_runs();
        const Individual& individual = *novel_runs[novel_runs.size() - 1 - random_.early(novel_runs.size())];
        const auto completed = static_cast<sequence::Variable>(individual.classes.size());
        Candidate candidate{.sequence = individual.sequence.prefix(completed), .package = individual.package};
        for (sequence::Variable at = completed; at-- > 0;) {
            const program::Class* type = individual.classes[at];
            if (type == nullptr || random_.percent(odds::skip_later_object)) continue;
            const construction::Hints hints{.classes = {type}};
            Builder(manager_, hints, candidate.package, candidate.sequence).exercise(at, *type, false);
            return candidate;
        }
        return {};
    }

    SearchState& state_;
    ComponentManager& manager_;
    Random& random_;
    std::vector<const program::Method*> methods_;  ///< All of the project that the module sees.
};

}  // namespace

std::unique_ptr<Strategy> make_random_strategy(SearchState& state) { return std::make_unique<RandomStrategy>(state); }

}  // namespace fika::search
