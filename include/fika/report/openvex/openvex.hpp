#pragma once

#include <chrono>

#include "fika/features/why/advisories.hpp"
#include "fika/report/display/why.hpp"

namespace fika::report {

/// An OpenVEX 0.2.0 document.
std::string openvex(const Why& why, std::span<const why::Statement> statements, std::string_view tool,
                    std::chrono::sys_seconds issued);

}  // namespace fika::report
