#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fika/input/workspace/build.hpp"

namespace fika::workspace {

/// The classes of a module that its build keeps out of JaCoCo's figures.
struct JacocoExclusions {
    /// What one execution of the agent, of a report or of a check is told.
    struct Filter {
        bool is_of_agent = false;  ///< Its patterns are about names of classes, and the others' about paths of files.
        std::vector<std::string> includes;
        std::vector<std::string> excludes;

        [[nodiscard]] bool leaves_out(std::string_view class_name) const;
    };

    std::vector<std::vector<Filter>> goals;  ///< The executions of each goal.

    /// Whether all executions of some goal do. `class_name` is like `com/foo/Bar$1`.
    [[nodiscard]] bool leaves_out(std::string_view class_name) const;
};

/// For each module of the build. Profiles count whether or not they are active, since JaCoCo often has its own.
std::vector<JacocoExclusions> jacoco_exclusions(const Build& build, const Limits& limits);

/// `*` and `?` stay within a folder, and `**` stands for any folders.
bool matches_ant_pattern(std::string_view pattern, std::string_view path);

}  // namespace fika::workspace
