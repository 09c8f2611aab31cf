#include "fika/synthesis/search/builder.hpp"
#include "fika/synthesis/search/strategy.hpp"
#include "odds.hpp"

namespace fika::search {
namespace {

class RandomStrategy final : public Strategy {
public:
    explicit RandomStrategy(Campaign& campaign)
        : campaign_(campaign), materials_(campaign.materials), random_(materials_.random) {
        for (const program::Class* type : campaign.program.classes()) {
            if (!campaign.program.sees(*type)) continue;
            for (const program::Method& method : type->methods()) methods_.push_back(&method);
        }
    }

    std::vector<Candidate> propose() override {
        std::vector<const Goal*> open;
        for (const Goal& goal : campaign_.goals) {
            if (goal.is_open()) open.push_back(&goal);
        }
        std::vector<Candidate> candidates;
        while ((!open.empty() || !campaign_.focus.empty()) && candidates.size() < odds::random_candidates_per_round) {
            const bool extends = !campaign_.archive.pioneers().empty() && random_.percent(odds::extend_novel_sequence);
            candidates.push_back(
                extends ? extension()
                        : fresh(open.empty() ? *random_.pick(campaign_.focus) : choose_method(*random_.pick(open))));
        }
        return candidates;
    }

private:
    /// Mostly an entry point of the site. Else a method beside one, or any, for the objects that it adds to the pool.
    const program::Method& choose_method(const Goal& goal) {
        const findings::Findings& findings = campaign_.findings;
        const program::MethodId caller = random_.pick(findings.sites[goal.site].copies).caller;
        const std::span<const program::MethodId> entries = findings.routes.entry_points(caller);
        if (entries.empty() || random_.percent(odds::call_any_method)) return *random_.pick(methods_);
        const program::Method& entry = findings.program[random_.pick_early(entries)];
        if (!campaign_.program.sees(*entry.owner)) return *random_.pick(methods_);
        return random_.percent(odds::call_entry_point) ? entry : random_.pick(entry.owner->methods());
    }

    Candidate fresh(const program::Method& method) {
        const construction::Hints hints{.methods = {&method}, .classes = {method.owner}};
        Candidate candidate{.sequence = {}, .package = method.owner->package()};
        const std::vector<const construction::Example*>& examples = materials_.examples.of(*method.owner);
        const construction::Example* example =
            !examples.empty() && random_.percent(odds::replay_example_instead) ? random_.pick(examples) : nullptr;
        if (example != nullptr) candidate.package = example->package;
        Builder builder(materials_, hints, candidate.package, candidate.sequence);
        const construction::Action* action = materials_.actions.of(method);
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
        const std::vector<SharedTrial>& pioneers = campaign_.archive.pioneers();
        const Trial& trial = *pioneers[pioneers.size() - 1 - random_.early(pioneers.size())];
        const auto completed = static_cast<sequence::Variable>(trial.classes.size());
        Candidate candidate{.sequence = trial.sequence.prefix(completed), .package = trial.package};
        for (sequence::Variable at = completed; at-- > 0;) {
            const program::Class* type = trial.classes[at];
            if (type == nullptr || random_.percent(odds::skip_later_object)) continue;
            const construction::Hints hints{.classes = {type}};
            Builder(materials_, hints, candidate.package, candidate.sequence).exercise(at, *type, false);
            return candidate;
        }
        return {};
    }

    Campaign& campaign_;
    Materials& materials_;
    Random& random_;
    std::vector<const program::Method*> methods_;  ///< All of the project that the module sees.
};

}  // namespace

std::unique_ptr<Strategy> make_random_strategy(Campaign& campaign) {
    return std::make_unique<RandomStrategy>(campaign);
}

}  // namespace fika::search
