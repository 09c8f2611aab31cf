#pragma once

#include "fika/features/generate/plan.hpp"
#include "fika/model/program/program.hpp"
#include "fika/support/base/json_file.hpp"

namespace fika::report {

void write_plan(JsonFile& json, const program::Program& program, const generate::Plan& plan, const Workers& workers);

/// `120 of 150 rows covered, for 40 methods at level 2`, and how many domains were bounded.
std::string plan_note(const generate::Plan& plan);

}  // namespace fika::report
