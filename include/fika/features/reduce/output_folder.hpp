#pragma once

#include "fika/features/reduce/reduce.hpp"

/// Checks on the folder that takes the reduced files. They create nothing, since the test may yet be refused.
namespace fika::reduce {

/// Throws InputError before a long reduction would end with nowhere to go.
void require_writable(const Path& folder);

/// Throws InputError if a reduced file would replace its own source.
void require_sources_safe(const Reduction& reduction, const Path& folder);

/// Java files that an earlier run left there may be the user's, so they stay.
void warn_of_other_files(const Reduction& reduction, const Path& folder, Diagnostics& diagnostics);

}  // namespace fika::reduce
