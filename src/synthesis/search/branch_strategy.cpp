#include <algorithm>

#include "fika/synthesis/search/mutation.hpp"
#include "fika/synthesis/search/strategy.hpp"
#include "odds.hpp"

namespace fika::search {
namespace {

/// The guided strategy where there are no sites: it aims at all that has not run, in the methods that have.
class BranchStrategy final : public Strategy {
public:
    explicit BranchStrategy(SearchState& state)
        : state_(state), random_(state.manager.random), visits_(state.probes.probes.size()) {}

    std::vector<Candidate> propose() override {
        std::vector<Target> targets = frontier();
        const auto end =
            targets.begin() + static_cast<std::ptrdiff_t>(std::min(targets.size(), odds::branches_per_round));
        std::ranges::partial_sort(
            targets, end, {}, [&](const Target& target) { return std::pair(visits_[target.wanted], target.wanted); });
        targets.erase(end, targets.end());

        std::vector<Candidate> candidates;
        for (const Target& target : targets) {
            ++visits_[target.wanted];
            const program::Method& method = state_.program[state_.probes.probes[target.wanted].at.method];
            const construction::Hints hints{.methods = {&method}, .classes = {method.owner}};
            const Archive::Slot& slot = state_.archive[target.nearest];
            for (unsigned count = 0; count < odds::mutants_per_branch; ++count) {
                const Individual& parent =
                    slot.other && random_.percent(odds::recent_parent_for_branch) ? *slot.other : *slot.shortest;
                candidates.push_back({.sequence = mutant_of(parent, hints, state_.manager), .package = parent.package});
            }
        }
        return candidates;
    }

private:
    struct Target {
        worker::ProbeId wanted;
        worker::ProbeId nearest;  ///< Itself for a branch that was missed, else the line at which runs have stopped.
    };

    [[nodiscard]] std::vector<Target> frontier() const {
        const auto& probes = state_.probes.probes;
        std::vector<Target> targets;
        worker::ProbeId last_line;
        for (std::size_t index = 0; index < probes.size(); ++index) {
            const worker::ProbeId probe(index);
            const Archive::Slot& slot = state_.archive[probe];
            if (slot.shortest && slot.distance > 0) targets.push_back({probe, probe});
            if (probes[probe].kind != worker::Probe::Kind::line) continue;
            if (last_line && probes[last_line].at.method == probes[probe].at.method && !slot.shortest) {
                const Archive::Slot& before = state_.archive[last_line];
                if (before.shortest && !before.shortest->thrown.empty()) targets.push_back({probe, last_line});
            }
            last_line = probe;
        }
        return targets;
    }

    SearchState& state_;
    Random& random_;
    IdVector<worker::ProbeId, unsigned> visits_;
};

}  // namespace

std::unique_ptr<Strategy> make_branch_strategy(SearchState& state) { return std::make_unique<BranchStrategy>(state); }

}  // namespace fika::search
