#include "plan_flags.hpp"

#include <fmt/core.h>

#include "fika/report/json/plan.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/junit/stamp.hpp"

namespace fika::cli {

std::vector<Flag> PlanFlags::flags() {
    return {
        {"--interaction-level", "N", &level, "Plan all combinations of the types of any N parameters (default: 2)"},
        {"--building-blocks", "FILE", &blocks, "Start from the building_blocks.json of an earlier run"},
    };
}

generate::PlanOptions PlanFlags::options(const Context& context) const {
    constexpr unsigned highest = generate::PlanOptions::highest_level;
    if (level == 0 || level > highest) {
        throw InputError("--interaction-level", fmt::format("there is no level {}", level),
                         fmt::format("Give one from 1 to {}", highest));
    }
    if (blocks.empty()) return {.level = level};
    return {level, generate::read_blocks(blocks, context.limits),
            [this, &context](std::size_t at, std::string_view why) {
                context.diagnostics.add("block-dropped", blocks,
                                        fmt::format("block {} is not used: {}. Correct or remove it", at + 1, why));
            }};
}

void write_plan_files(Session& session, const generate::Plan& plan, const Path& folder) {
    JsonFile json(session.create(folder / "test_plan.json", report::plan_note(plan)));
    report::write_plan(json, session.program(), plan, session.context().workers);
    Path file = folder / "building_blocks.json";
    for (unsigned version = 2; junit::is_users_own(file, session.context().limits, generate::is_unedited_blocks_json);
         ++version) {
        file = folder / fmt::format("building_blocks_v{}.json", version);
    }
    session.create(file, counted(plan.blocks.size(), "way") + " to make an object").write(blocks_json(plan.blocks));
}

}  // namespace fika::cli
