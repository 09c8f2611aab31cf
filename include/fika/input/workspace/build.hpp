#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fika/input/workspace/agent_options.hpp"
#include "fika/input/workspace/scope.hpp"
#include "fika/support/base/context.hpp"
#include "fika/support/base/files.hpp"

namespace fika::workspace {

enum class BuildTool { maven, gradle };

struct Dependency {
    /// A library, or a class folder of another module. A jar in an archive is `app.war!/WEB-INF/lib/a.jar`.
    Path path;
    Scope scope = Scope::unknown;
};

/// A Maven module or Gradle project. It lists only folders that exist.
struct Module {
    std::string name;  ///< No other module of the same run has it.
    Path folder;
    std::vector<Path> classes;  ///< With the resources, which Gradle keeps apart.
    std::vector<Path> sources;
    std::vector<Path> test_classes;
    std::vector<Path> test_sources;
    /// Patterns of the source files that the compiler gets, and leaves out. Without any, it gets all.
    std::vector<std::string> includes;
    std::vector<std::string> excludes;
    Path edited_build_file;         ///< A POM or script that no longer fits the class path. Empty if there is none.
    Path class_path_record;         ///< The file that told the class path, if that holds no checksums,
    std::vector<Path> build_files;  ///< and the POMs that decide it.
    /// The folders of the modules that it or its tests use, directly or not. Nothing if the build does not tell.
    std::optional<std::vector<Path>> uses;
    std::vector<Dependency> class_path;  ///< Of every scope. Outside the scope `test`, in the order of look-up.
    std::vector<Path> test_class_path;   ///< What the tests run with, in order. Empty if that is `class_path`.
    bool knows_class_path = false;       ///< If not, `class_path` may lack something.
    std::vector<Path> coverage;          ///< The data of its own tests.
    std::string encoding;                ///< Of its sources. Empty if the build names none.
    std::string coordinates;             ///< `group:artifact:version`. A part that the build does not tell is empty.
    Path output;                         ///< `target` or `build`.
    AgentOptions agent;
};

/// What a build left behind.
struct Build {
    BuildTool tool;
    Path root;
    std::vector<Module> modules;           ///< Those with classes or tests, and those that only pack a class path.
    std::vector<Path> aggregate_coverage;  ///< Data that is not of one module's tests.
    std::string classpath_command;         ///< What to run to supply a class path; empty if every module has one.
    std::string build_command;             ///< What to run to build and test it.
};

/// Looks at the files of a build, and never runs it. Nothing if the folder is no Maven or Gradle project.
/// Throws InputError if it is one, but has not been built.
std::optional<Build> find_build(const Path& folder, const Context& context);

/// The gap of a module whose own sources, or whose tests, have no classes.
Gap unbuilt_module(const Module& module, bool in_tests, std::string_view build_command);

/// Adds a build to those of a run. A module that two builds share stays in the first, and namesakes are told apart.
void add_build(std::vector<Build>& builds, Build build);

/// The source folders of all modules, each once.
std::vector<Path> sources_of(const std::vector<Build>& builds);

/// All `.exec` files, XML reports and folders of HTML reports, each once.
std::vector<Path> coverage_of(const std::vector<Build>& builds);

}  // namespace fika::workspace
