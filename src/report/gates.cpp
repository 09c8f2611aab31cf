#include "fika/report/gates.hpp"

#include <fmt/core.h>

#include "fika/report/call_sites.hpp"
#include "fika/report/names.hpp"
#include "fika/report/summary.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {
namespace {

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

/// The sites to blame for a failure, of which a log shows only so many.
class Culprits {
public:
    Culprits(const reach::Findings& findings, std::size_t shown) : findings_(findings), shown_(shown) {}

    void add(reach::SiteId id, const std::string& note = {}) {
        if (++count_ > shown_) return;
        const program::Program& program = findings_.program;
        const reach::Site& site = findings_.sites[id];
        lines_ += printable(
            fmt::format("  {}: {} in {} is {} ({}){}", file_and_line(program, site), target_signature(program, site),
                        short_signature(signature(program, program[site.caller()])), word_for(site.coverage.verdict),
                        site.coverage.reason, note.empty() ? "" : "; " + note));
        lines_ += '\n';
    }

    [[nodiscard]] std::string text() const {
        if (count_ <= shown_) return lines_;
        return lines_ + fmt::format("  and {} more, which --format json lists\n", with_commas(count_ - shown_));
    }

private:
    const reach::Findings& findings_;
    std::size_t shown_;
    std::size_t count_ = 0;
    std::string lines_;
};

void write_culprits(JsonWriter& json, const reach::Findings& findings, std::span<const reach::SiteId> ids) {
    const program::Program& program = findings.program;
    json.key("callSites").begin_array();
    for (const reach::SiteId id : ids) {
        const reach::Site& site = findings.sites[id];
        json.begin_object();
        write_site_keys(json, program, site);
        json.key("coverage").string(word_for(site.coverage.verdict));
        json.end_object();
    }
    json.end_array();
}

}  // namespace

std::vector<GateVerdict> gate_verdicts(const findings::Outcome& outcome, const reach::Tally& total) {
    std::vector<GateVerdict> verdicts;
    if (outcome.share) verdicts.push_back(verdict_of(*outcome.share, total));
    if (outcome.baseline) verdicts.push_back(verdict_of(*outcome.baseline));
    return verdicts;
}

std::string doubt_about(const findings::Excess& excess) {
    if (excess.accepted == 0) return {};
    return fmt::format("{} of these {} {} new", excess.added(), excess.sites.size(),
                       excess.added() == 1 ? "is" : "are");
}

std::string passed_gates_text(const findings::Outcome& outcome, const reach::Tally& total, const Style& style) {
    std::string text;
    for (const GateVerdict& verdict : gate_verdicts(outcome, total)) {
        if (verdict.passed) text += style.green("Gate passed: ") + verdict.text + '\n';
    }
    return text.empty() ? text : '\n' + text;
}

std::string failed_gates_text(const findings::Outcome& outcome, const reach::Findings& findings, const Style& style) {
    const auto heading = [&](const GateVerdict& verdict) { return style.red("Gate failed: ") + verdict.text + '\n'; };
    std::string text;
    if (outcome.share && !outcome.share->passed()) {
        Culprits culprits(findings, 10);
        for (const reach::SiteId id : ranked_untested(findings)) culprits.add(id);
        text += heading(verdict_of(*outcome.share, findings.attribution.total)) + culprits.text();
    }
    if (outcome.baseline && !outcome.baseline->passed()) {
        Culprits culprits(findings, 100);
        for (const findings::Excess& excess : outcome.baseline->excesses) {
            for (const reach::SiteId id : excess.sites) culprits.add(id, doubt_about(excess));
        }
        text += heading(verdict_of(*outcome.baseline)) + culprits.text() +
                "Write a test that runs each, or accept them with --update-baseline\n";
    }
    return text;
}

void write_gates(JsonWriter& json, const findings::Outcome& outcome, const reach::Findings& findings) {
    if (!outcome.share && !outcome.baseline) return;
    json.key("gates").begin_object();
    json.key("passed").boolean(outcome.passed());
    if (const auto& check = outcome.share) {
        json.key("failUnder").begin_object();
        json.key("passed").boolean(check->passed());
        json.key("percent").raw(check->required.text());
        json.key("shortfall").number(check->shortfall);
        write_culprits(json, findings, check->passed() ? std::vector<reach::SiteId>() : ranked_untested(findings));
        json.end_object();
    }
    if (const auto& check = outcome.baseline) {
        json.key("baseline").begin_object();
        json.key("passed").boolean(check->passed());
        json.key("new").number(check->added);
        json.key("accepted").number(check->accepted);
        json.key("obsolete").number(check->obsolete);
        json.key("failures").begin_array();
        for (const findings::Excess& excess : check->excesses) {
            json.begin_object().key("new").number(excess.added());
            write_culprits(json, findings, excess.sites);
            json.end_object();
        }
        json.end_array().end_object();
    }
    json.end_object();
}

}  // namespace fika::report
