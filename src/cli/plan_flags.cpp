#include "plan_flags.hpp"

#include <fmt/core.h>

#include "fika/base/strings.hpp"
#include "fika/report/plan.hpp"

namespace fika::cli {

std::vector<Flag> PlanFlags::flags() {
    return {
        {"--interaction-level", "N", &level, "Plan all combinations of the types of any N parameters (default: 2)"},
        {"--building-blocks", "FILE", &blocks, "Start from the building_blocks.json of an earlier run"},
    };
}

generate::PlanOptions PlanFlags::options(const Limits& limits) const {
    constexpr unsigned highest = generate::PlanOptions::highest_level;
    if (level == 0 || level > highest) {
        throw InputError("--interaction-level", fmt::format("there is no level {}", level),
                         fmt::format("Give one from 1 to {}", highest));
    }
    return {level, blocks.empty() ? std::vector<generate::Block>() : generate::read_blocks(blocks, limits)};
}

void write_plan_files(Session& session, const generate::Plan& plan, const Path& folder) {
    report::JsonFile json(session.create(folder / "test_plan.json", report::plan_note(plan)));
    write_plan(json, session.program(), plan, session.context().workers);
    session.create(folder / "building_blocks.json", counted(plan.blocks.size(), "way") + " to make an object")
        .write(blocks_json(plan.blocks));
}

}  // namespace fika::cli
