#include "fika/evidence/findings/exclusion.hpp"

#include <algorithm>

#include "fika/support/base/strings.hpp"
#include "fika/support/platform/glob.hpp"

namespace fika::findings {
namespace {

bool matches_class(const std::string& pattern, std::string_view class_name) {
    if (contains(pattern, "/")) return workspace::matches_ant_pattern(pattern, std::string(class_name) + ".class");
    const std::string whole = replaced(pattern.ends_with('.') ? before_last(pattern, '.') : pattern, '$', '.');
    const std::string name = replaced(replaced(class_name, '/', '.'), '$', '.');
    return platform::matches_glob(whole, name) || platform::matches_glob(whole + ".*", name);
}

/// Also notes which kind of rule it was.
bool excludes(const ExclusionRules& rules, const program::Program& program, const program::Class& type,
              Exclusion& exclusion) {
    const auto matches = [&](const std::string& pattern) { return matches_class(pattern, type.name()); };
    const bool is_by_pattern = std::ranges::any_of(rules.patterns, matches);
    const auto set_up = rules.of_modules.find(program[type.module()].name);
    const bool is_by_jacoco = set_up != rules.of_modules.end() && set_up->second.leaves_out(type.name());
    exclusion.is_by_patterns = exclusion.is_by_patterns || is_by_pattern;
    exclusion.is_by_jacoco = exclusion.is_by_jacoco || is_by_jacoco;
    return is_by_pattern || is_by_jacoco;
}

void part_sites(Exclusion& exclusion, const reach::Sites& sites, const reach::Attribution& attribution) {
    reach::Attribution& kept = exclusion.attribution;
    kept = {attribution.dependencies, attribution.usages, {}, {}};
    for (reach::Dependency& dependency : kept.dependencies) dependency.sites = {};
    for (reach::Usage& usage : kept.usages) usage.sites = {};
    for (std::size_t at = 0; at < sites.size(); ++at) {
        const reach::Site& site = sites[reach::SiteId(at)];
        const reach::UsageId usage = attribution.of_site[reach::SiteId(at)];
        const reach::DependencyId dependency = attribution.usages[usage].dependency;
        if (exclusion.is_excluded[at]) {
            exclusion.excluded.add(site);
            for (reach::Tally* tally : {&exclusion.tally, &exclusion.of_dependencies[dependency]})
                tally->add(site.coverage.verdict);
        } else {
            exclusion.kept.add(site);
            kept.of_site.add(usage);
            for (reach::Tally* tally : {&kept.total, &kept.usages[usage].sites, &kept.dependencies[dependency].sites})
                tally->add(site.coverage.verdict);
        }
    }
}

}  // namespace

Exclusion exclude_sites(const program::Program& program, const reach::Sites& sites,
                        const reach::Attribution& attribution, const ExclusionRules& rules, Diagnostics& diagnostics) {
    for (const std::string& pattern : rules.patterns) {
        const auto is_matched = [&](const program::Class* type) { return matches_class(pattern, type->name()); };
        if (std::ranges::any_of(program.classes(), is_matched)) continue;
        diagnostics.add("unused-exclude", "--exclude " + pattern,
                        "it matches no class of the project. Name a package or class in full, or start with `*.`. For "
                        "a package of a dependency, use --ignore");
    }
    Exclusion exclusion;
    exclusion.of_dependencies = IdVector<reach::DependencyId, reach::Tally>(attribution.dependencies.size());
    IdVector<program::ClassId, std::optional<bool>> of_classes(program.classes().size());
    for (const reach::Site& site : sites) {
        const program::Class& type = *program[site.caller()].owner;
        std::optional<bool>& is_excluded = of_classes[type.id()];
        if (!is_excluded.has_value()) is_excluded = excludes(rules, program, type, exclusion);
        exclusion.is_excluded.push_back(is_excluded == true);
    }
    exclusion.classes = static_cast<std::size_t>(std::count(of_classes.begin(), of_classes.end(), true));
    if (exclusion.classes > 0) part_sites(exclusion, sites, attribution);
    return exclusion;
}

}  // namespace fika::findings
