#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fika/input/archive/class_root.hpp"
#include "fika/input/workspace/scope.hpp"
#include "fika/model/program/class.hpp"

namespace fika::program {

/// A jar or class folder. There is one, however many modules use it.
struct Artifact {
    archive::ClassRoot root;
    Origin origin = Origin::dependency;
    ModuleId module;             ///< The one that built it. None for a dependency.
    bool holds_project = false;  ///< Its classes are among `Program::classes()`.
};

struct Dependency {
    ArtifactId artifact;
    workspace::Scope scope = workspace::Scope::unknown;
};

/// A Maven module or Gradle project, or all the jars and folders that were named without a build.
struct Module {
    std::string name;  ///< Empty without a build.
    Path folder;
    std::vector<ArtifactId> classes;
    std::vector<ArtifactId> test_classes;
    std::vector<Dependency> dependencies;  ///< Of every scope, other modules included, in class-path order.
    bool knows_class_path = true;

    /// Nothing if the module does not depend on it.
    [[nodiscard]] std::optional<workspace::Scope> scope_of(ArtifactId artifact) const {
        for (const Dependency& dependency : dependencies) {
            if (dependency.artifact == artifact) return dependency.scope;
        }
        return std::nullopt;
    }
};

}  // namespace fika::program
