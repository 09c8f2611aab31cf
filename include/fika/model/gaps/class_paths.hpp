#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "fika/input/workspace/build.hpp"
#include "fika/model/program/program.hpp"

namespace fika::gaps {

/// Adds a gap for each module whose class path was recorded before its POM or script was edited.
void add_stale_class_paths(std::span<const workspace::Build> builds, Diagnostics& diagnostics);

/// Adds a gap for each module whose class path is known only in part, if that `matters` to the command.
void add_partial_class_paths(std::span<const workspace::Build> builds,
                             const std::function<bool(const workspace::Module&)>& matters, Diagnostics& diagnostics);

/// The classes that the code of the module of this name uses or inherits from, and that its class path lacks.
std::vector<std::string_view> missing_classes(const program::Program& program, std::string_view module);

}  // namespace fika::gaps
