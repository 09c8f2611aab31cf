#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "artifact.hpp"
#include "fika/input/workspace/build.hpp"

namespace fika::workspace {

/// A module with what its build tool left behind.
struct ModuleLayout {
    /// Until `link_modules`, its class paths are as recorded: with repeats, and with the jars of other modules.
    Module module;
    Path output;                   ///< `target` or `build`.
    Artifact artifact;             ///< Empty for Gradle, which never takes a sibling from a repository.
    std::vector<Path> exec_files;  ///< Coverage data that the build puts in a place of its own choice.
    bool is_asked_for = false;     ///< It lies at or below the folder that the user named.
    bool is_optional = false;      ///< Only a profile builds it, or Gradle's settings leave it out.
    bool is_aggregator = false;    ///< Its dependencies are there for other modules to inherit.
    bool makes_boot_jar = false;   ///< With Spring Boot's Maven plugin.
    std::vector<std::vector<std::string>> dependency_trees;  ///< As in `DirectDependencies`.
};

inline bool has_code(const Module& module) {
    return !module.classes.empty() || !module.test_classes.empty() || !module.sources.empty();
}

/// The modules to analyse, as one build tool sees them.
struct Layout {
    BuildTool tool;
    std::vector<ModuleLayout> modules;
    std::string build_command;
    std::string classpath_command;
};

bool is_maven_project(const Path& folder);
bool is_gradle_project(const Path& folder);

/// The modules at and below `folder`, which must be resolved, and the other modules of the build that they use.
Layout find_maven_layout(const Path& folder, const Context& context);
Layout find_gradle_layout(const Path& folder, const Context& context);

/// Whether an element of a class path is a module's own output: in place, installed, copied or packed.
bool is_output_of(const ModuleLayout& owner, const Path& element, const Limits& limits);

/// Whether that output is the module's tests or test fixtures.
bool is_test_output_of(const ModuleLayout& owner, const Path& element);

/// Each element once, with the scope of all class paths that it is on.
std::vector<Dependency> without_repeats(const std::vector<Dependency>& class_path);

/// The modules that were asked for, then those that they use. On their class paths, the output of another module
/// becomes its class folders, and each element is listed once, with one scope.
std::vector<ModuleLayout> link_modules(std::vector<ModuleLayout> modules, const Limits& limits);

/// Gives each module the most exact data that is left of each run of its tests: `.exec`, else XML, else HTML.
/// Returns the aggregate reports that add to that.
std::vector<Path> find_coverage_data(std::vector<ModuleLayout>& modules, Diagnostics& diagnostics);

/// A shell command that runs a phase or task of the build at `root`, and has that describe itself.
std::string describing_command(BuildTool tool, const Path& root, std::string_view step);

/// Adds a folder that holds a source file. Builds leave many empty folders for generated code.
void add_sources(std::vector<Path>& sources, const Path& folder);

/// Adds `src/<source_set>/java` and its likes for the other JVM languages.
void add_usual_sources(std::vector<Path>& sources, const Path& folder, std::string_view source_set);

/// The jars inside the Spring Boot jar or WAR in `folder`, if there is one.
std::vector<Dependency> packaged_libraries(const Path& folder, const Context& context);

}  // namespace fika::workspace
