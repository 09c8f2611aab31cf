#include "gates.hpp"

#include <fmt/core.h>

#include "fika/support/base/strings.hpp"

namespace fika::cli {

std::vector<Flag> GateOptions::flags() {
    return {
        {"--fail-under", "PERCENT", &fail_under, "Exit with 1 if less than this percentage of the calls is covered"},
        {"--baseline", "FILE", &baseline, "Exit with 1 if there are untested calls that this file does not accept"},
        {"--update-baseline", "", &update_baseline, "Write the baseline, accepting every call that is untested now"},
    };
}

findings::Gates GateOptions::read(const Limits& limits) const {
    findings::Gates gates{.required = findings::Percent::parse(fail_under)};
    if (!fail_under.empty() && !gates.required) {
        throw InputError("--fail-under", fmt::format("\"{}\" is not a percentage", fail_under),
                         "Write a number from 0 to 100, like 80 or 72.5");
    }
    if (update_baseline && baseline.empty())
        throw InputError("--update-baseline", "no baseline is named", "Add --baseline FILE");
    if (!baseline.empty() && !update_baseline) gates.baseline = findings::Baseline::read(baseline, limits);
    return gates;
}

void GateOptions::require_coverage(Session& session) const {
    if (fail_under.empty() && baseline.empty()) return;
    findings::require_coverage(fail_under.empty() ? "--baseline" : "--fail-under", !session.coverage().inputs().empty(),
                               session.attribution().total, session.context().diagnostics);
}

void GateOptions::write_baseline(Session& session, const findings::Overview& overview) const {
    if (!update_baseline) return;
    session.create(baseline, "a baseline that accepts " + counted(overview.total().untested(), "untested call"))
        .write(findings::Baseline::of(overview.findings().sites, overview.fingerprints()).text());
}

}  // namespace fika::cli
