#pragma once

#include "fika/features/generate/plan.hpp"
#include "session.hpp"

namespace fika::cli {

/// What `generate` may be told about its combinatorial strategy.
struct PlanFlags {
    unsigned level = generate::PlanOptions().level;
    std::string blocks;

    std::vector<Flag> flags();
    /// Throws InputError.
    [[nodiscard]] generate::PlanOptions options(const Context& context) const;
};

/// Creates `test_plan.json` and `building_blocks.json`, which gets another name if the user has edited that one.
void write_plan_files(Session& session, const generate::Plan& plan, const Path& folder);

}  // namespace fika::cli
