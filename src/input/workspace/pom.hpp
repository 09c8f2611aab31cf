#pragma once

#include <map>
#include <string>
#include <vector>

#include "artifact.hpp"
#include "properties.hpp"
#include "xml.hpp"

namespace fika::workspace {

/// What a POM and its parents in the checkout say about a module's folders and neighbours.
struct Pom {
    struct Child {
        Path file;
        bool in_profile;
    };

    Path file;
    Artifact artifact;
    std::vector<Path> parents;  ///< Nearest first.
    std::vector<Child> children;
    std::vector<Artifact> dependencies;   ///< Declared for the main code; without versions.
    std::vector<std::string> used_names;  ///< Of the artifacts that it uses in any scope or profile, or to build.

    Path output;
    Path classes;
    Path test_classes;
    std::vector<Path> sources;
    std::vector<Path> test_sources;
    std::vector<Path> exec_files;
};

/// Reads POMs, each file once. This is inheritance and interpolation only: nothing is resolved or downloaded.
class PomReader {
public:
    /// `overrides` are the properties of the command line.
    PomReader(Properties overrides, const Limits& limits) : overrides_(std::move(overrides)), limits_(limits) {}

    /// Throws InputError.
    Pom read(const Path& file);

private:
    pugi::xml_node project_in(const Path& file);
    std::vector<Path> parents_of(const Path& file);

    Properties overrides_;
    const Limits& limits_;
    std::map<Path, pugi::xml_document> documents_;
};

}  // namespace fika::workspace
