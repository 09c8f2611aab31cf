#pragma once

#include "fika/report/display/selection.hpp"

namespace fika::report {

/// In the form of Ant and Surefire, with one suite for each class.
std::string junit_xml(const worker::TestRun& run);

}  // namespace fika::report
