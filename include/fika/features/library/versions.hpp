#pragma once

#include <string>

#include "fika/model/program/program.hpp"

namespace fika::library {

/// The inputs of a project with one version of a library among its dependencies.
struct Placement {
    program::ProgramInputs inputs;
    program::ArtifactId library;
    std::string name;  ///< Maven coordinates, else the file's name.
};

struct Placements {
    Placement before;
    Placement after;
};

/// Takes every version of the library off the class path and out of the project's own jars, and puts each of the two
/// given ones in its place. Throws InputError if they are not versions of one library.
Placements place_versions(program::ProgramInputs inputs, const archive::ClassRoot& old_jar,
                          const archive::ClassRoot& new_jar, const Context& context);

/// A whole program, and which part of it is the library.
struct Version {
    const program::Program& program;
    program::ArtifactId library;
    std::string name;

    [[nodiscard]] bool holds(const program::Class& type) const { return type.artifact() == library; }
    [[nodiscard]] std::string location() const { return program[library].root.location(); }
};

struct Versions {
    Version before;
    Version after;
};

}  // namespace fika::library
