#include "fika/evidence/reach/dependencies.hpp"

#include <map>
#include <set>

#include <fmt/core.h>

#include "fika/input/workspace/coordinates.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::reach {
namespace {

/// Gathers the problems with target classes, so that each package or pair of jars is reported once.
class ClassPathProblems {
public:
    explicit ClassPathProblems(const program::Program& program) : program_(program) {}

    void note(std::string_view name, const program::Provenance& provenance) {
        if (provenance.shadowed) clashes_[{provenance.artifact, provenance.shadowed}].insert(name);
        if (provenance.origin == program::Origin::missing) missing_[before_last(name, '/')].insert(name);
    }

    void note_missing_supertypes(const ThirdPartyRules& rules) {
        const auto note_missing = [&](std::string_view name) {
            if (rules.is_third_party(program_, name)) note(name, program_.provenance(name));
        };
        for (const program::Class* type : program_.classes()) {
            const program::Lineage& lineage = program_.lineage(*type);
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
        // With no class path at all, everything is missing, and the user is told so once.
        if (program_[program::ArtifactId(program_.artifact_count() - 1)].holds_project) return;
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
    const auto dependency_of = [&](std::string_view class_name) {
        const program::Provenance provenance = program.provenance(class_name);
        problems.note(class_name, provenance);
        const program::Artifact* artifact = provenance.artifact ? &program[provenance.artifact] : nullptr;
        const auto name = artifact != nullptr ? namer.name(class_name, &artifact->root, artifact->holds_project)
                                              : namer.name(class_name, nullptr, false);
        DependencyId& id = by_name[name];
        if (!id) id = result.dependencies.add({name, {}});
        return id;
    };

    HashMap<std::string_view, DependencyId> by_class;
    for (const Site& site : sites) {
        DependencyId& id = by_class[site.target.owner];
        if (!id) id = dependency_of(site.target.owner);
        result.of_site.add(id);
        result.dependencies[id].sites.add(site.coverage.verdict);
        result.total.add(site.coverage.verdict);
    }
    problems.note_missing_supertypes(rules);
    problems.report(context.diagnostics);
    return result;
}

}  // namespace fika::reach
