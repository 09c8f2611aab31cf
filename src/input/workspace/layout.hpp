#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fika/input/workspace/build.hpp"

namespace fika::workspace {

/// The file that the printed command writes for each module, in `target/` or `build/`.
constexpr std::string_view classpath_file_name = "fika-classpath.txt";

/// A module with what its build tool left behind.
struct ModuleLayout {
    Module module;
    Path output;                   ///< `target` or `build`.
    std::vector<Path> libraries;   ///< Its class path, without the other modules.
    std::vector<Path> exec_files;  ///< Coverage data that the build puts in a place of its own choice.
    bool lacks_classpath = false;
};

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

/// A command that runs `arguments` in `root` with the project's wrapper script, or else with `program`.
std::string tool_command(const Path& root, std::string_view wrapper, std::string_view program,
                         std::string_view arguments);

/// Adds a folder that holds a source file. Builds leave many empty folders for generated code.
void add_sources(std::vector<Path>& sources, const Path& folder);

/// Adds `src/<source_set>/java` and its likes for the other JVM languages.
void add_usual_sources(std::vector<Path>& sources, const Path& folder, std::string_view source_set);

/// The jars inside the Spring Boot jar or WAR in `folder`, if there is one.
std::vector<Path> packaged_libraries(const Path& folder, const Context& context);

}  // namespace fika::workspace
