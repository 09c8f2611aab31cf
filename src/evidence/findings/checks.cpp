#include "fika/evidence/findings/checks.hpp"

#include <algorithm>

#include <fmt/core.h>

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

BaselineCheck check_baseline(const Baseline& baseline, const reach::Sites& sites, const Fingerprints& fingerprints) {
    std::map<Fingerprint, Excess> untested;
    for (std::size_t at = 0; at < sites.size(); ++at) {
        if (const reach::SiteId id(at); !sites[id].is_covered()) untested[fingerprints[id]].sites.push_back(id);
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

IdVector<reach::SiteId, Novelty> Outcome::novelty(std::size_t site_count) const {
    IdVector<reach::SiteId, Novelty> result(site_count, Novelty::none);
    if (!baseline) return result;
    for (const Excess& excess : baseline->excesses) {
        for (const reach::SiteId id : excess.sites)
            result[id] = excess.accepted == 0 ? Novelty::certain : Novelty::possible;
    }
    return result;
}

}  // namespace fika::findings
