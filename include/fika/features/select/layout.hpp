#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fika/input/workspace/build.hpp"
#include "fika/model/program/program.hpp"

namespace fika::select {

/// What a file in the repository is to the tests.
enum class Role : std::uint8_t {
    source,    ///< It is compiled into classes.
    build,     ///< It can change how everything is compiled and run.
    resource,  ///< Data that code may read.
    unknown,
    document,  ///< For people or other tools. It matters only to code that names it.
    outside,   ///< Of another project. It too matters only to code that names it.
    ignored,   ///< A file of links says that no test depends on it.
    output,    ///< Of the build, or of this program.
};

struct Places {
    std::span<const workspace::Build> builds;
    std::vector<Path> main_sources;
    std::vector<Path> test_sources;
    std::vector<Path> test_classes;  ///< Those that the user named need be in no module yet.
    std::vector<Path> own_files;     ///< What this run reads as options, or writes.
};

/// How the files of a repository fall into the modules of a program. Paths are relative to the repository.
class Layout {
public:
    Layout(Path repository, Places places, std::span<const program::ModuleInputs> modules);

    [[nodiscard]] const Path& repository() const { return repository_; }
    [[nodiscard]] Role role_of(std::string_view path, bool untracked = false) const;
    /// Whether it is sure that a build compiles this source file into the classes. Nothing if no source root is known.
    [[nodiscard]] std::optional<bool> is_compiled(std::string_view path) const;
    /// False if the class has a source file of its own at another place, as a namesake in another module does.
    [[nodiscard]] bool may_be_source_of(std::string_view path, const program::Class& type) const;

    /// The innermost module with classes whose folder holds the file. None outside any build.
    [[nodiscard]] program::ModuleId module_of(std::string_view path) const;
    /// The folders of the modules that its build says it uses. Plugins and annotation processors are among them,
    /// though no class path has those. Nothing if the build does not tell.
    [[nodiscard]] std::optional<std::vector<Path>> declared_uses(const program::Module& module) const;

private:
    [[nodiscard]] bool is_output(const Path& file, bool untracked) const;
    [[nodiscard]] bool is_in_project(const Path& file) const;
    [[nodiscard]] bool is_shared_build_file(const Path& file) const;

    Path repository_;
    Places places_;
    std::vector<Path> sources_;
    std::vector<Path> classes_;                  ///< The folders and jars of all modules, with their tests.
    std::map<Path, program::ModuleId> modules_;  ///< By folder.
};

}  // namespace fika::select
