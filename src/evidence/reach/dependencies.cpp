#include "fika/evidence/reach/dependencies.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "fika/input/workspace/coordinates.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::reach {
namespace {

/// Gathers the problems with target classes, so that each package or pair of jars is reported once.
class ClassPathProblems {
public:
    explicit ClassPathProblems(const program::Program& program) : program_(program) {}

    void note(const program::Program& view, std::string_view name, const program::Provenance& provenance) {
        if (provenance.shadowed) clashes_[{provenance.artifact, provenance.shadowed}].insert(name);
        if (provenance.origin != program::Origin::missing) return;
        // With no class path at all, everything is missing, and the user is told so once.
        if (std::ranges::all_of(view.class_path(), [&](program::ArtifactId id) { return view[id].holds_project; }))
            return;
        missing_[before_last(name, '/')].insert(name);
    }

    void note_missing_supertypes(const ThirdPartyRules& rules) {
        for (const program::Class* type : program_.classes()) {
            const program::Program& view = program_.from(*type);
            const auto note_missing = [&](std::string_view name) {
                if (rules.is_third_party(view, name)) note(view, name, view.provenance(name));
            };
            const program::Lineage& lineage = view.lineage(*type);
            note_missing(lineage.missing_superclass);
            for (const std::string_view name : lineage.missing_interfaces) note_missing(name);
        }
    }

    void report(Diagnostics& diagnostics) const {
        for (const auto& [jars, names] : clashes_) {
            diagnostics.add("class-clash", program_[jars.second].root.location(),
                            fmt::format("{} comes first on the class path, and also has {}",
                                        program_[jars.first].root.location(), summarised(names)));
        }
        for (const auto& [package, names] : missing_) {
            diagnostics.add(
                "missing-class", package.empty() ? "the unnamed package" : replaced(package, '/', '.'),
                fmt::format(
                    "the class path lacks {}, so what is inherited there is not known. Add its jar with --classpath",
                    summarised(names)));
        }
    }

private:
    using Names = std::set<std::string_view>;

    static std::string summarised(const Names& names) {
        const std::string first = replaced(*names.begin(), '/', '.');
        return names.size() == 1 ? first : first + " and " + counted(names.size() - 1, "other class", "other classes");
    }

    const program::Program& program_;
    std::map<std::pair<program::ArtifactId, program::ArtifactId>, Names> clashes_;
    std::map<std::string_view, Names> missing_;
};

}  // namespace

void Tally::add(coverage::Verdict verdict) {
    ++(verdict == coverage::Verdict::covered ? covered : verdict == coverage::Verdict::uncovered ? uncovered : unknown);
}

Tally& Tally::operator+=(const Tally& other) {
    covered += other.covered;
    uncovered += other.uncovered;
    unknown += other.unknown;
    return *this;
}

Attribution attribute_sites(const program::Program& program, const Sites& sites, const ThirdPartyRules& rules,
                            const Context& context) {
    Attribution result;
    workspace::DependencyNamer namer(rules.package_map, context.limits);
    ClassPathProblems problems(program);
    std::map<std::optional<std::string>, DependencyId> by_name;
    std::map<std::tuple<program::ModuleId, program::ArtifactId, DependencyId>, UsageId> usages;
    const auto usage_of = [&](const program::Class& caller, std::string_view class_name) {
        const program::Program& view = program.from(caller);
        const program::Provenance provenance = view.provenance(class_name);
        const program::Artifact* artifact = provenance.artifact ? &program[provenance.artifact] : nullptr;
        const auto name = artifact != nullptr ? namer.name(class_name, &artifact->root, artifact->holds_project)
                                              : namer.name(class_name, nullptr, false);
        DependencyId& dependency = by_name[name];
        if (!dependency) dependency = result.dependencies.add({name, {}});
        UsageId& id = usages[{caller.module(), provenance.artifact, dependency}];
        const auto scope = program[caller.module()].scope_of(provenance.artifact).value_or(workspace::Scope::unknown);
        if (!id) id = result.usages.add({caller.module(), provenance.artifact, dependency, scope, {}});
        return id;
    };

    IdVector<program::ModuleId, HashMap<std::string_view, UsageId>> by_class(program.module_count());
    IdVector<program::ModuleId, HashSet<std::string_view>> noted(program.module_count());
    for (const Site& site : sites) {
        const program::Class& caller = *program[site.caller()].owner;
        UsageId& id = by_class[caller.module()][site.dependency_class()];
        if (!id) id = usage_of(caller, site.dependency_class());
        // Code looks a class up by name just because it may be absent.
        if (site.kind != SiteKind::reflective && noted[caller.module()].insert(site.dependency_class()).second) {
            const program::Program& view = program.from(caller);
            problems.note(view, site.dependency_class(), view.provenance(site.dependency_class()));
        }
        result.of_site.add(id);
        result.usages[id].sites.add(site.coverage.verdict);
    }
    for (const Usage& usage : result.usages) {
        result.dependencies[usage.dependency].sites += usage.sites;
        result.total += usage.sites;
    }
    problems.note_missing_supertypes(rules);
    problems.report(context.diagnostics);
    return result;
}

}  // namespace fika::reach
