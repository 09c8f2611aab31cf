#include "fika/evidence/findings/unused.hpp"

#include <set>

#include "fika/input/workspace/coordinates.hpp"

namespace fika::findings {

std::vector<std::string> unused_dependencies(const Findings& findings, const reach::ThirdPartyRules& rules,
                                             const Limits& limits) {
    const program::Program& program = findings.program;
    IdVector<program::ArtifactId, std::uint8_t> called(program.artifact_count());
    for (const reach::Site& site : findings.sites) {
        if (const program::ArtifactId id = program.provenance(site.target.owner).artifact) called[id] = 1;
    }
    workspace::DependencyNamer namer(rules.package_map, limits);
    std::set<std::string> names;
    for (std::size_t at = 0; at < program.artifact_count(); ++at) {
        const program::ArtifactId id(at);
        if (called[id] == 0 && !program[id].holds_project) names.insert(namer.name(program[id].root));
    }
    // The class path may hold one dependency twice.
    for (const reach::Dependency& dependency : findings.attribution.dependencies) {
        if (dependency.name) names.erase(*dependency.name);
    }
    return {names.begin(), names.end()};
}

}  // namespace fika::findings
