#pragma once

#include "contrast.hpp"
#include "portfolio.hpp"

namespace fika::generate {

/// The search of the differential mode, which is after all the code of some classes, and not after sites.
class Survey {
public:
    /// `contrast` may be null.
    Survey(const search::Subject& subject, search::Campaign& campaign, const Scope& scope, const Options& options,
           Features& features, Contrast* contrast, search::Runner& runner);

    /// Until `end`, an interrupt, or so long after its last find that more is unlikely.
    Stop run(process::Clock::time_point end, const std::function<void()>& after_round);

    /// Shortens it, and keeps what it adds. False if a second run does not show that.
    bool trim(Specimen& specimen);

    std::optional<Plan> take_plan() { return portfolio_.take_plan(); }

private:
    void refocus();

    search::Campaign& campaign_;
    Features& features_;
    Contrast* contrast_;
    search::Runner& runner_;
    std::vector<const program::Method*> methods_;  ///< The public ones.
    Portfolio portfolio_;
};

}  // namespace fika::generate
