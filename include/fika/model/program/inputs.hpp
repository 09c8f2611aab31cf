#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fika/input/archive/jdk.hpp"
#include "fika/input/workspace/scope.hpp"
#include "fika/support/base/packages.hpp"

namespace fika::program {

struct ClassPathEntry {
    archive::ClassRoot root;
    workspace::Scope scope = workspace::Scope::unknown;
};

/// One module of a build. Jars and folders that are named without a build make up one module that has no name.
struct ModuleInputs {
    std::string name;
    Path folder;
    std::vector<archive::ClassRoot> classes;
    std::vector<archive::ClassRoot> test_classes;
    /// Libraries, and the classes of other modules. The first to hold a class wins.
    std::vector<ClassPathEntry> class_path;
    /// What the tests run with, in order. If it is empty, they run with `class_path`.
    std::vector<archive::ClassRoot> test_class_path;
    /// If not, the module may use any other module.
    bool knows_class_path = true;
};

struct ProgramInputs {
    std::vector<ModuleInputs> modules;
    std::optional<archive::Jdk> jdk;
    PackageSet project_packages;  ///< If not empty, other classes in the project's roots are dependencies.
    PackageSet shaded_packages;   ///< Dependencies, although they lie in the project's roots.
    /// Test classes are then numbered and checked like the project's. Otherwise they load on demand.
    bool analyses_tests = false;

    /// Makes `root` the tests of the module whose folder holds it, or else of one that sees the whole build.
    void add_tests(const archive::ClassRoot& root);
};

}  // namespace fika::program
