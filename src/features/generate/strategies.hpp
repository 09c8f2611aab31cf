#pragma once

#include "fika/features/generate/plan.hpp"
#include "fika/synthesis/search/strategy.hpp"

namespace fika::generate {

class PlanStrategy : public search::Strategy {
public:
    /// To be called once, when the search has ended.
    virtual Plan take_plan() = 0;
};

/// Works through a covering array for each public method: of the focus, or of the classes that lead to the goals.
std::unique_ptr<PlanStrategy> make_combinatorial_strategy(search::Campaign& campaign, const PlanOptions& options);

}  // namespace fika::generate
