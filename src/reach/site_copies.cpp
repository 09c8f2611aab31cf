#include "site_copies.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "fika/base/strings.hpp"
#include "fika/flow/copies.hpp"

namespace fika::reach {
namespace {

/// Empties `copy`.
void absorb(Site& site, Site& copy) {
    site.copies.insert(site.copies.end(), copy.copies.begin(), copy.copies.end());
    copy.copies.clear();
}

/// `finally` blocks and resources. `sites` are those of one method, by offset.
void merge_within(const program::Method& method, std::span<Site> sites) {
    if (sites.size() < 2 || method.code().handler_table.empty()) return;
    std::map<classfile::Offset, classfile::Offset> originals;
    for (const auto& group : flow::find_copies(method.owner->file(), *method.info)) {
        for (const classfile::Offset offset : group) originals[offset] = group.front();
    }
    std::map<std::tuple<classfile::Offset, classfile::MemberRef, SiteKind>, Site*> first_copies;
    for (Site& site : sites) {
        const auto original = originals.find(site.at().offset);
        if (original == originals.end()) continue;
        const auto [first, added] = first_copies.try_emplace({original->second, site.target, site.kind}, &site);
        if (!added) absorb(*first->second, site);
    }
}

/// Field initialisers. Two constructors can share a line otherwise only where one of them begins on it.
void merge_across_constructors(const program::Program& program, std::vector<Site>& sites) {
    using Place = std::tuple<classfile::Line, classfile::MemberRef, SiteKind>;
    std::map<std::pair<program::MethodId, Place>, unsigned> repeats;
    std::map<std::pair<Place, unsigned>, Site*> first_copies;
    std::map<program::MethodId, std::optional<classfile::Line>> first_lines;
    for (Site& site : sites) {
        if (site.copies.empty() || !site.line || !program[site.caller()].info->is_constructor()) continue;
        const auto [first_line, unseen] = first_lines.try_emplace(site.caller());
        if (unseen) first_line->second = program[site.caller()].line_table().line_at(0);
        if (site.line == first_line->second) continue;

        const Place place{*site.line, site.target, site.kind};
        const auto [first, added] = first_copies.try_emplace({place, repeats[{site.caller(), place}]++}, &site);
        if (!added) absorb(*first->second, site);
    }
}

}  // namespace

void merge_copies(const program::Program& program, std::vector<Site>& sites) {
    for (auto first = sites.begin(); first != sites.end();) {
        const program::MethodId method = first->at().method;
        const auto last =
            std::find_if(first, sites.end(), [&](const Site& site) { return site.at().method != method; });
        merge_within(program[method], {first, last});
        first = last;
    }
    merge_across_constructors(program, sites);
    std::erase_if(sites, [](const Site& site) { return site.copies.empty(); });
    for (Site& site : sites) sort_unique(site.copies);
}

}  // namespace fika::reach
