#include "second_version.hpp"

#include <algorithm>

#include "fika/support/base/strings.hpp"

namespace fika::cli {
namespace {

/// Where the classes of a newer jar or folder come from now.
struct Superseded {
    Superseded(const program::Program& newer, const program::Program& program) {
        for (const program::Class* type : newer.classes()) {
            const program::Provenance now = program.provenance(type->name());
            if (!now.artifact) continue;
            const bool holds_project = program[now.artifact].holds_project;
            goes_first = goes_first || holds_project;
            // A new library does not replace the fat jar that holds the old one.
            if (!holds_project || now.origin == program::Origin::project) artifacts.push_back(now.artifact);
        }
        sort_unique(artifacts);
    }

    std::vector<program::ArtifactId> artifacts;
    bool goes_first = false;
};

}  // namespace

worker::ClassPath second_version(Session& session, const InputOptions& options, const JvmSetup& jvm,
                                 const Flag::List& paths) {
    const Context& context = session.context();
    const program::Program& program = session.program();
    worker::ClassPath class_path = jvm.class_path;
    std::vector<Path> libraries;
    std::vector<Path> brought;
    bool replaces_any = false;
    for (const std::string& path : paths) {
        const Inputs inputs = open_inputs({.inputs = {path}, .jdk = options.jdk}, session.opener(), context);
        const program::Program newer(inputs.program, context);
        const Superseded superseded(newer, program);
        replaces_any = replaces_any || superseded.goes_first || !superseded.artifacts.empty();
        for (const program::ArtifactId id : superseded.artifacts) {
            const Path old = jvm.runtime.paths_of({&program[id].root, 1}, context.limits).front();
            std::erase(program[id].holds_project ? class_path.project : class_path.dependencies, old);
        }
        std::vector<archive::ClassRoot> classes;
        std::vector<archive::ClassRoot> dependencies;
        for (const program::ArtifactId id : newer.class_path())
            (newer[id].holds_project ? classes : dependencies).push_back(newer[id].root);
        const std::vector<Path> own = jvm.runtime.paths_of(classes, context.limits);
        std::vector<Path>& place = superseded.goes_first ? class_path.project : libraries;
        place.insert(superseded.goes_first ? place.begin() : place.end(), own.begin(), own.end());
        std::ranges::copy(jvm.runtime.paths_of(dependencies, context.limits), std::back_inserter(brought));
    }
    if (!replaces_any) {
        throw InputError(paths.front(), "it has no class of the project or of its class path",
                         "Give --against another version of the project, or of one of its dependencies");
    }
    libraries.insert(libraries.end(), brought.begin(), brought.end());
    class_path.dependencies.insert(class_path.dependencies.begin(), libraries.begin(), libraries.end());
    return class_path;
}

}  // namespace fika::cli
