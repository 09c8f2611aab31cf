#include "second_version.hpp"

#include <algorithm>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::generate {
namespace {

using program::Program;

/// What one other version means for one module.
struct Replacement {
    Replacement(const Program& version, const Program& build, program::ModuleId module) : newer(&version) {
        // Of another version of the whole build, only the same module and what that uses count.
        for (std::size_t at = 0; at < version.module_count() && version.module_count() > 1; ++at) {
            const program::ModuleId other(at);
            if (version[other].name == build[module].name) newer = &version.from_tests_of(other);
        }
        // A name that several modules use does not tell which of them a jar is a version of, if other names do.
        const auto is_telling = [&](const program::Class* type) { return build.namesakes(type->name()).size() == 1; };
        const bool skips_namesakes = newer == &version && std::ranges::any_of(version.classes(), is_telling);
        for (const program::Class* type : version.classes()) {
            if (!newer->sees(*type) || (skips_namesakes && build.namesakes(type->name()).size() > 1)) continue;
            const program::Provenance now = build.from_tests_of(module).provenance(type->name());
            if (!now.artifact) continue;
            const bool holds_project = build[now.artifact].holds_project;
            goes_first = goes_first || holds_project;
            // A new library does not replace the fat jar that holds the old one.
            if (!holds_project || now.origin == program::Origin::project) replaced.push_back(now.artifact);
        }
        sort_unique(replaced);
    }

    const Program* newer;
    std::vector<program::ArtifactId> replaced;
    bool goes_first = false;
};

}  // namespace

SecondVersion::SecondVersion(std::span<const Version> versions, const Project& project)
    : program_(project.findings.program) {
    for (const Version& version : versions) versions_.emplace_back(version.inputs, project.context);
    bool changes_any = versions.empty();
    for (std::size_t at = 0; at < program_.module_count() && !changes_any; ++at)
        changes_any = changes(program::ModuleId(at));
    if (changes_any) return;
    throw InputError(versions.front().name, "it has no class of the project or of its class path",
                     "Give --against another version of the project, or of one of its dependencies");
}

bool SecondVersion::changes(program::ModuleId module) const {
    return std::ranges::any_of(versions_, [&](const Program& version) {
        const Replacement replacement(version, program_, module);
        return replacement.goes_first || !replacement.replaced.empty();
    });
}

worker::ClassPath SecondVersion::class_path_for(const Subject& subject) const {
    const auto path_of = [&](const program::Artifact& artifact) {
        return subject.runtime.paths_of({&artifact.root, 1}, subject.context.limits).front();
    };
    worker::ClassPath class_path = subject.class_path;
    std::vector<Path> libraries;
    std::vector<Path> brought;
    for (const Program& version : versions_) {
        const Replacement replacement(version, program_, subject.module);
        for (const program::ArtifactId id : replacement.replaced)
            std::erase(program_[id].holds_project ? class_path.project : class_path.dependencies,
                       path_of(program_[id]));
        std::vector<Path> own;
        for (const program::ArtifactId id : replacement.newer->class_path()) {
            if (version[id].origin != program::Origin::test)
                (version[id].holds_project ? own : brought).push_back(path_of(version[id]));
        }
        std::vector<Path>& place = replacement.goes_first ? class_path.project : libraries;
        place.insert(replacement.goes_first ? place.begin() : place.end(), own.begin(), own.end());
    }
    libraries.insert(libraries.end(), brought.begin(), brought.end());
    class_path.dependencies.insert(class_path.dependencies.begin(), libraries.begin(), libraries.end());
    return class_path;
}

}  // namespace fika::generate
