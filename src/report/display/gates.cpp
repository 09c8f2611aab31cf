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

GateVerdict verdict_of(const findings::BaselineCheck& check, const GateWords& words) {
    std::string text = check.passed() ? fmt::format("no {}", words.new_call) : counted(check.added, words.new_call);
    text += fmt::format(", and {} that the baseline accepts", with_commas(check.accepted));
    if (check.moved_methods > 0) {
        text += fmt::format(". It has {} under an earlier name, which --update-baseline would renew",
                            counted(check.moved_methods, "method"));
    }
    if (check.obsolete > 0) {
        text += fmt::format(". It also accepts {} now {} or gone, which --update-baseline would drop",
                            counted(check.obsolete, "call"), words.tested);
    }
    return {check.passed(), text};
}

std::vector<GateVerdict> gate_verdicts(const findings::Overview& overview, const GateWords& words) {
    const findings::Outcome& outcome = overview.gates();
    std::vector<GateVerdict> verdicts;
    if (outcome.share) verdicts.push_back(verdict_of(*outcome.share, overview.total()));
    if (outcome.baseline) verdicts.push_back(verdict_of(*outcome.baseline, words));
    return verdicts;
}

std::string doubt_about(const findings::Overview& overview, reach::SiteId site) {
    if (overview.novelty(site) != findings::Novelty::possible) return {};
    const findings::Excess& excess = *overview.excess(site);
    return fmt::format("; {} of these {} {} new", excess.added(), excess.sites.size(),
                       excess.added() == 1 ? "is" : "are");
}

}  // namespace fika::report
