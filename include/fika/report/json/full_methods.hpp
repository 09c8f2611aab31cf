#pragma once

#include "fika/evidence/excerpts/records.hpp"
#include "fika/support/base/output_file.hpp"
#include "fika/support/base/workers.hpp"

namespace fika::report {

/// Writes third_party_apis_full_methods.json, in memory that does not grow with the file. The caller commits.
/// A record is `covered` if all its sites are among `proven`, which is sorted.
void write_full_methods(OutputFile& file, const program::Program& program, const reach::Sites& sites,
                        const excerpts::Records& records, const Workers& workers,
                        std::span<const reach::SiteId> proven = {});

}  // namespace fika::report
