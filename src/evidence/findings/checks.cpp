#include "fika/evidence/findings/checks.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/support/base/error.hpp"

namespace fika::findings {

std::optional<Percent> Percent::parse(std::string_view text) {
    if (text.ends_with('%')) text.remove_suffix(1);
    const std::string_view whole = text.substr(0, text.find('.'));
    std::string fraction(text.substr(std::min(whole.size() + 1, text.size())));
    if (whole.empty() || whole.size() > 3 || fraction.size() > 6) return std::nullopt;
    fraction.resize(6, '0');
    const std::string digits = std::string(whole) + fraction;
    if (digits.find_first_not_of("0123456789") != std::string::npos) return std::nullopt;
    const Percent percent{std::stoull(digits)};
    return percent.millionths <= 100 * scale ? std::optional(percent) : std::nullopt;
}

std::string Percent::text() const {
    std::string text = fmt::format("{}.{:06}", millionths / scale, millionths % scale);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

ShareCheck check_share(Percent required, const reach::Tally& total) {
    constexpr std::uint64_t all = 100 * Percent::scale;
    const std::size_t needed = (required.millionths * total.total() + all - 1) / all;
    return {required, needed - std::min(needed, total.covered)};
}

BaselineCheck check_baseline(const Baseline& baseline, const Findings& findings, const Fingerprints& fingerprints) {
    std::map<Fingerprint, Excess> untested;
    for (std::size_t at = 0; at < findings.sites.size(); ++at) {
        const reach::SiteId id(at);
        if (findings.sites[id].is_covered()) continue;
        untested[baseline.entry_for(fingerprints[id], findings.module(id).name)].sites.push_back(id);
    }
    BaselineCheck check;
    for (const auto& [fingerprint, count] : baseline.counts) {
        Excess& group = untested[fingerprint];
        group.accepted = std::min(count, group.sites.size());
        check.accepted += group.accepted;
        check.obsolete += count - group.accepted;
    }
    for (auto& [fingerprint, group] : untested) {
        check.added += group.added();
        if (group.added() > 0) check.excesses.push_back(std::move(group));
    }
    std::ranges::sort(check.excesses, {}, [](const Excess& excess) { return excess.sites.front(); });
    return check;
}

/// Without data every call is untested: a baseline would accept them all, and never fail for lost tests again.
void require_coverage(const std::string& flag, bool has_data, const reach::Tally& total,
                      const Diagnostics& diagnostics) {
    const std::string remedy = "Run the tests with JaCoCo on these classes, and add --jacoco if its data is elsewhere";
    if (!has_data) throw InputError(flag, "there is no coverage data to judge by", remedy);
    if (total.covered > 0) return;
    for (const auto& diagnostic : diagnostics.sorted()) {
        const std::string& code = diagnostic.code;
        if (code == "foreign-coverage" || code == "empty-coverage" || code == "stale-coverage") {
            throw InputError(flag,
                             fmt::format("the coverage data proves no call, and cannot be trusted ({}: {})",
                                         diagnostic.location, diagnostic.message),
                             remedy);
        }
    }
}

}  // namespace fika::findings
