#pragma once

#include "fika/base/output_file.hpp"
#include "fika/scenario/records.hpp"

namespace fika::report {

/// The paths that the original Fika would have dropped for lack of source. They are among the records all the same.
void write_skipped_paths(OutputFile& file, const program::Program& program, const reach::Sites& sites,
                         const scenario::Records& records, const Workers& workers);

}  // namespace fika::report
