#pragma once

#include "fika/report/display/analysis.hpp"

namespace fika::report {

std::string summary_json(const Analysis& analysis);

}  // namespace fika::report
