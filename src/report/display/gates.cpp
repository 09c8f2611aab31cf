#include "fika/report/display/gates.hpp"

#include <fmt/core.h>

#include "fika/report/display/names.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {

GateVerdict verdict_of(const findings::ShareCheck& check, const reach::Tally& total) {
    if (total.total() == 0) return {true, "there are no calls into dependencies to cover"};
    std::string text =
        fmt::format("{} of {} covered ({}), and {}% is required", with_commas(total.covered),
                    counted(total.total(), "call"), percentage(total.covered, total.total()), check.required.text());
    if (!check.passed()) text += fmt::format(": {} short", counted(check.shortfall, "call"));
    return {check.passed(), text};
}

GateVerdict verdict_of(const findings::BaselineCheck& check) {
    std::string text = check.passed() ? "no new untested call" : counted(check.added, "new untested call");
    text += fmt::format(", and {} that the baseline accepts", with_commas(check.accepted));
    if (check.obsolete > 0) {
        text += fmt::format(". It also accepts {} now tested or gone, which --update-baseline would drop",
                            counted(check.obsolete, "call"));
    }
    return {check.passed(), text};
}

std::vector<GateVerdict> gate_verdicts(const findings::Overview& overview) {
    const findings::Outcome& outcome = overview.gates();
    std::vector<GateVerdict> verdicts;
    if (outcome.share) verdicts.push_back(verdict_of(*outcome.share, overview.total()));
    if (outcome.baseline) verdicts.push_back(verdict_of(*outcome.baseline));
    return verdicts;
}

std::string doubt_about(const findings::Overview& overview, reach::SiteId site) {
    if (overview.novelty(site) != findings::Novelty::possible) return {};
    const findings::Excess& excess = *overview.excess(site);
    return fmt::format("; {} of these {} {} new", excess.added(), excess.sites.size(),
                       excess.added() == 1 ? "is" : "are");
}

}  // namespace fika::report
