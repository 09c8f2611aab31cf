#pragma once

#include <string_view>
#include <vector>

#include "fika/input/workspace/local_stores.hpp"
#include "layout.hpp"

namespace fika::workspace {

/// The file in each module's `target/` or `build/` in which the build describes the module. The Maven extension and
/// Gradle's init script write the same format, which docs/builds.md defines.
constexpr std::string_view description_file_name = "fika-classpath.txt";

/// Whether the file exists, and is not the bare class path that `dependency:build-classpath` writes under that name.
bool is_description(const Path& file);

/// Adds what a description says to `layout`. Returns the folders of the other modules that it names.
std::vector<Path> read_description(const Path& file, ModuleLayout& layout, const LocalStores& stores,
                                   const Limits& limits);

}  // namespace fika::workspace
