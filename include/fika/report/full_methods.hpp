#pragma once

#include "fika/base/output_file.hpp"
#include "fika/base/workers.hpp"
#include "fika/scenario/records.hpp"

namespace fika::report {

/// Writes third_party_apis_full_methods.json, in memory that does not grow with the file. The caller commits.
/// A record is `covered` if all its sites are among `proven`, which is sorted.
void write_full_methods(OutputFile& file, const program::Program& program, const reach::Sites& sites,
                        const scenario::Records& records, const Workers& workers,
                        std::span<const reach::SiteId> proven = {});

}  // namespace fika::report
