#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fika/features/select/layout.hpp"

/// Files that matter to tests, though no class path has them.
namespace fika::select {

/// The files of settings that code finds by a path from its module's folder, with those beside them, which they may
/// include. From the top of the repository, and sorted.
std::vector<std::string> loose_settings(const program::Program& program, const Layout& layout, const Workers& workers);

/// The POMs and Gradle scripts of the modules and of the folders above them, from the top of the repository.
std::vector<std::string> build_scripts_of(const program::Program& program, const Layout& layout);

/// The files and folders to which the build files of a project give a path, such as the input of a code generator.
class BuildInputs {
public:
    BuildInputs(const program::Program& program, const Layout& layout, const Limit& limit);

    [[nodiscard]] bool holds(std::string_view path) const;

private:
    std::vector<std::string> paths_;
};

}  // namespace fika::select
