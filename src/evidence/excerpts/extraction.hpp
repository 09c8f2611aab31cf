#pragma once

#include "excerpts.hpp"

namespace fika::excerpts {

/// Fills in all that comes from source files: an excerpt for each lead, the setup of each approach, and the imports.
/// Each file is read once, parsed, and let go.
void extract_sources(const program::Program& program, const IdVector<ExcerptId, Lead>& leads,
                     const source::SourceIndex& sources, const Context& context, Records& records);

}  // namespace fika::excerpts
