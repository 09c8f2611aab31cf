#pragma once

#include <chrono>

#include "fika/report/display/why.hpp"

namespace fika::report {

/// An OpenVEX 0.2.0 document, with one statement for each advisory.
std::string openvex(const Why& why, std::string_view tool, std::chrono::sys_seconds issued);

}  // namespace fika::report
