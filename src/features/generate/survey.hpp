#pragma once

#include "contrast.hpp"
#include "fika/synthesis/search/strategy.hpp"

namespace fika::generate {

/// The search of the differential mode, which is after all the code of some classes, and not after sites.
class Survey {
public:
    /// `contrast` may be null.
    Survey(search::Campaign& campaign, const Scope& scope, const Options& options, Features& features,
           Contrast* contrast, search::Runner& runner);

    /// Until `end`, an interrupt, or so long after its last find that more is unlikely.
    Stop run(process::Clock::time_point end, const std::function<void()>& after_round);

    /// Shortens it, and keeps what it adds. False if a second run does not show that.
    bool trim(Specimen& specimen);

    std::optional<Plan> take_plan();

private:
    struct Round {
        bool found = false;
        bool has_planned_rows = false;
    };

    Round run_round();
    void refocus();

    search::Campaign& campaign_;
    Features& features_;
    Contrast* contrast_;
    search::Runner& runner_;
    std::vector<const program::Method*> methods_;  ///< The public ones.
    std::vector<std::pair<search::StrategyKind, std::unique_ptr<search::Strategy>>> strategies_;
    HashSet<std::uint64_t> seen_;
};

}  // namespace fika::generate
