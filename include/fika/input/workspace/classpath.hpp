#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fika/input/archive/class_root.hpp"
#include "fika/support/base/context.hpp"
#include "fika/support/base/hash_map.hpp"

namespace fika::workspace {

/// The elements of a `--classpath` value: a list separated by `:`, in which `dir/*` stands for the jars in a folder
/// and `@file` for the list in a file. Throws InputError if such a file cannot be read.
std::vector<Path> expand_classpath(std::string_view option, const Context& context);

/// The containers of class path elements, by the names that they were given.
using OpenedElements = HashMap<std::string, archive::SharedContainer>;

/// Opens the elements in parallel, and each file once by whichever name. One that cannot be used is a diagnostic, and
/// has a null container. Only LimitError is thrown.
OpenedElements open_classpath(const std::vector<Path>& elements, archive::Opener& opener, const Context& context);

}  // namespace fika::workspace
