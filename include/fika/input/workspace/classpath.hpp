#pragma once

#include <string_view>
#include <vector>

#include "fika/input/archive/class_root.hpp"
#include "fika/support/base/context.hpp"

namespace fika::workspace {

/// The elements of a `--classpath` value: a list separated by `:`, in which `dir/*` stands for the jars in a folder
/// and `@file` for the list in a file. Throws InputError if such a file cannot be read.
std::vector<Path> expand_classpath(std::string_view option, const Context& context);

/// Opens each distinct element, in order. One that cannot be used is a diagnostic; only LimitError is thrown.
std::vector<archive::ClassRoot> open_classpath(const std::vector<Path>& elements, archive::Opener& opener,
                                               const Context& context);

}  // namespace fika::workspace
