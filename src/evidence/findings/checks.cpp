#include "fika/evidence/findings/checks.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace fika::findings {
namespace {

std::vector<std::size_t> ranks_of(const std::vector<Twin>& twins, const std::string& argument) {
    std::vector<std::size_t> ranks;
    for (std::size_t at = 0; at < twins.size(); ++at) {
        if (twins[at].argument == argument) ranks.push_back(at);
    }
    return ranks;
}

/// Whether the untested call `now[at]` had a test. Calls with one argument are told apart by their order, and if their
/// number has changed, any of them may be the one that had.
bool has_lost_test(const std::vector<Twin>& before, const std::vector<Twin>& now, std::size_t at) {
    const std::vector<std::size_t> old_ranks = ranks_of(before, now[at].argument);
    const std::vector<std::size_t> ranks = ranks_of(now, now[at].argument);
    if (old_ranks.size() == ranks.size())
        return before[old_ranks[static_cast<std::size_t>(std::ranges::find(ranks, at) - ranks.begin())]].is_tested;
    return std::ranges::count_if(ranks, [&](std::size_t rank) { return now[rank].is_tested; }) <
           std::ranges::count_if(
               old_ranks, [&](std::size_t rank) { return before[rank].is_tested; });
}

std::vector<reach::SiteId> sites_that_lost_tests(const std::vector<Twin>& before,
                                                 const std::vector<reach::SiteId>& sites, const Findings& findings) {
    std::vector<Twin> now;
    for (const reach::SiteId id : sites) now.push_back(twin_of(findings.program, findings.sites[id]));
    std::vector<reach::SiteId> lost;
    for (std::size_t at = 0; at < now.size(); ++at) {
        if (!now[at].is_tested && has_lost_test(before, now, at)) lost.push_back(sites[at]);
    }
    return lost;
}

}  // namespace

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
    std::map<Fingerprint, std::vector<reach::SiteId>> all;
    for (std::size_t at = 0; at < findings.sites.size(); ++at) {
        const reach::SiteId id(at);
        const Fingerprint entry = baseline.entry_for(fingerprints[id], findings.module(id).name);
        if (baseline.twins.contains(entry)) all[entry].push_back(id);
        if (!findings.sites[id].is_covered()) untested[entry].sites.push_back(id);
    }
    BaselineCheck check;
    for (const auto& [fingerprint, count] : baseline.counts) {
        Excess& group = untested[fingerprint];
        group.accepted = std::min(count, group.sites.size());
        if (group.added() == 0 && all.contains(fingerprint)) {
            auto lost = sites_that_lost_tests(baseline.twins.at(fingerprint), all[fingerprint], findings);
            if (!lost.empty()) {
                check.accepted += group.sites.size() - lost.size();
                group = {std::move(lost), 0};
                continue;
            }
        }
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

}  // namespace fika::findings
