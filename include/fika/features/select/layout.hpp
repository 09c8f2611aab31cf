#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fika/input/workspace/build.hpp"
#include "fika/model/program/program.hpp"

namespace fika::select {

/// What a file in the repository is to the tests.
enum class Role : std::uint8_t {
    source,    ///< Of classes.
    build,     ///< It can change how everything is compiled and run.
    resource,  ///< Data that code may read.
    unknown,
    document,  ///< For people or other tools. It matters only to code that names it.
    outside,   ///< Of another project. The same holds.
    ignored,   ///< By the user's word.
    output,    ///< Of the build, or of this program.
};

struct Places {
    std::span<const workspace::Build> builds;
    std::vector<Path> sources;  ///< Of the main code and of the tests.
    std::vector<Path> main_classes;
    std::vector<Path> test_classes;
    std::vector<Path> own_files;  ///< What this run reads as options, or writes.
};

/// How the files of a repository and the classes of a program fall into modules. Paths are relative to the repository.
class Layout {
public:
    using Module = workspace::Module;

    Layout(Path repository, Places places);

    [[nodiscard]] const Path& repository() const { return repository_; }
    [[nodiscard]] Role role_of(std::string_view path, bool untracked = false) const;
    /// Whether it is sure that a build compiles this source file into the classes. Nothing if no source root is known.
    [[nodiscard]] std::optional<bool> is_compiled(std::string_view path) const;

    /// Null outside any build.
    [[nodiscard]] const Module* module_of(std::string_view path) const;
    [[nodiscard]] const Module* module_of(const program::Artifact& artifact) const;
    /// Whether tests in `user` may depend on a file: its module is that, or is used by it, or is a parent of those.
    [[nodiscard]] bool can_affect(std::string_view path, const Module* user) const;

    [[nodiscard]] bool holds_tests(const program::Artifact& artifact) const;
    /// False for the main classes of a build, among which no test runner looks.
    [[nodiscard]] bool may_hold_tests(const program::Artifact& artifact) const;

private:
    [[nodiscard]] bool is_output(const Path& file, bool untracked) const;
    [[nodiscard]] bool is_in_project(const Path& file) const;
    [[nodiscard]] bool is_shared_build_file(const Path& file) const;

    Path repository_;
    Places places_;
    std::vector<const Module*> modules_;
};

}  // namespace fika::select
