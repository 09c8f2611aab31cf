#pragma once

#include "fika/evidence/excerpts/records.hpp"

namespace fika::excerpts {

/// The records of `sites`, each as it would be among those of `others` too. No caller may have sites in both.
Records build_some_records(const program::Program& program, const reach::Sites& sites, const reach::Sites& others,
                           const reach::Routes& routes, const source::SourceIndex& sources, const Context& context,
                           std::size_t most_paths = all_paths);

}  // namespace fika::excerpts
