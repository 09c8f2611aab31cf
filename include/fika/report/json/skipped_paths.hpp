#pragma once

#include "fika/evidence/excerpts/records.hpp"
#include "fika/support/base/output_file.hpp"

namespace fika::report {

/// The paths that the original Fika would have dropped for lack of source. They are among the records all the same.
void write_skipped_paths(OutputFile& file, const program::Program& program, const reach::Sites& sites,
                         const excerpts::Records& records, const Workers& workers);

}  // namespace fika::report
