#pragma once

#include <string>
#include <vector>

#include "fika/model/program/program.hpp"

namespace fika::upgrade {

struct Placement;

/// A program, or one view of it, and which part of it is the library.
struct Version {
    const program::Program& program;
    program::ArtifactId library;
    std::string name;
    const Placement& placement;

    [[nodiscard]] bool holds(const program::Class& type) const { return type.artifact() == library; }
    [[nodiscard]] const archive::ClassRoot& root() const { return program[library].root; }
    [[nodiscard]] std::string location() const { return root().location(); }
    [[nodiscard]] Version from(program::ModuleId module) const {
        return {program.from(module), library, name, placement};
    }
    [[nodiscard]] Version from_tests_of(program::ModuleId module) const {
        return {program.from_tests_of(module), library, name, placement};
    }
};

struct Versions {
    Version before;
    Version after;
};

/// The inputs of a project with one version of a library among its dependencies.
struct Placement {
    program::ProgramInputs inputs;
    std::string location;
    std::string name;  ///< Maven coordinates, else the file's name.
    /// The modules in which only the tests have the library. Their tests count as their own code.
    std::vector<std::string> only_in_tests;

    /// `loaded` is the program of these inputs. The result points into this placement.
    [[nodiscard]] Version in(const program::Program& loaded) const;
};

struct Placements {
    Placement before;
    Placement after;
};

/// In each module that the upgrade concerns, takes every version of the library off the class path and out of the
/// module's own jars, and puts each of the two given ones in its place. Those are the modules that have the old
/// version; failing that the new one, then any, and then all modules. Throws InputError if the two are not versions of
/// one library.
Placements place_versions(const program::ProgramInputs& inputs, const archive::ClassRoot& old_jar,
                          const archive::ClassRoot& new_jar, const Context& context);

}  // namespace fika::upgrade
