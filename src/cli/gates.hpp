#pragma once

#include "fika/evidence/findings/overview.hpp"
#include "session.hpp"

namespace fika::cli {

struct GateOptions {
    std::string fail_under;
    std::string baseline;
    bool update_baseline = false;

    std::vector<Flag> flags();
    /// Call it first, so that a mistake in the flags or the baseline ends the run before any analysis.
    [[nodiscard]] findings::Gates read(const Limits& limits) const;
    /// Throws InputError if there is a gate, and a gap in the evidence could change how it goes.
    void require_evidence(Session& session, const findings::Overview& overview) const;
    /// Adds the new baseline to the session's files, if the user asked for one.
    void write_baseline(Session& session, const findings::Overview& overview) const;
};

}  // namespace fika::cli
