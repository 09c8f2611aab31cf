#pragma once

#include <set>

#include "project.hpp"

namespace fika::coverage {

/// The classes that name an error of loading or initialising a class, as code around an optional library does, and all
/// in the build that they use. There a call that began may never have got to its target.
std::set<const program::Class*> find_classes_that_may_fail_to_link(const Project& project);

}  // namespace fika::coverage
