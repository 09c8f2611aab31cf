#pragma once

#include "fika/report/display/selection.hpp"

namespace fika::report {

/// In the form of Ant and Surefire, with one suite for each class. Its `group` is the name of its module.
std::string junit_xml(const select::Run& run);

}  // namespace fika::report
