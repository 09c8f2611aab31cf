#include "fika/report/text/gates.hpp"

#include <fmt/core.h>

#include "fika/report/display/names.hpp"
#include "fika/report/display/summary.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {
namespace {

/// The sites to blame for a failure, of which a log shows only so many.
class Culprits {
public:
    Culprits(const findings::Findings& findings, std::size_t shown) : findings_(findings), shown_(shown) {}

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
    const findings::Findings& findings_;
    std::size_t shown_;
    std::size_t count_ = 0;
    std::string lines_;
};

}  // namespace

std::string passed_gates_text(const findings::Outcome& outcome, const reach::Tally& total, const Style& style) {
    std::string text;
    for (const GateVerdict& verdict : gate_verdicts(outcome, total)) {
        if (verdict.passed) text += style.green("Gate passed: ") + verdict.text + '\n';
    }
    return text.empty() ? text : '\n' + text;
}

std::string failed_gates_text(const findings::Outcome& outcome, const findings::Findings& findings,
                              const Style& style) {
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

}  // namespace fika::report
