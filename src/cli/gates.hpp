#pragma once

#include "fika/evidence/findings/checks.hpp"
#include "session.hpp"

namespace fika::cli {

struct GateOptions {
    std::string fail_under;
    std::string baseline;
    bool update_baseline = false;

    std::vector<Flag> flags();
};

/// The gates of one run of `analyze`.
class Gates {
public:
    /// Reads the options and the baseline, so that a mistake in them ends the run before any analysis.
    Gates(const GateOptions& options, Session& session);

    /// Throws InputError if there is a gate but no coverage data for it to judge by.
    findings::Outcome check();
    /// Adds the new baseline to the session's files, if the user asked for one.
    void update_baseline();

    const findings::Fingerprints& fingerprints();

private:
    void require_coverage();

    const GateOptions& options_;
    Session& session_;
    std::optional<findings::Percent> required_;
    std::optional<findings::Baseline> baseline_;
    std::optional<findings::Fingerprints> fingerprints_;
};

}  // namespace fika::cli
