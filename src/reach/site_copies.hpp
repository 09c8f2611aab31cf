#pragma once

#include <vector>

#include "fika/program/program.hpp"
#include "fika/reach/site.hpp"

namespace fika::reach {

/// Joins the sites of one class that are copies of one place in the source. Each comes in with one instruction.
void merge_copies(const program::Program& program, std::vector<Site>& sites);

}  // namespace fika::reach
