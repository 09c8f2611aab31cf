#pragma once

#include "fika/evidence/findings/findings.hpp"
#include "fika/support/base/json_writer.hpp"
#include "fika/support/base/output_file.hpp"

namespace fika::report {

/// call_sites.json. It ends with the diagnostics, so write it after every stage that can add one.
void write_call_sites(OutputFile& file, const findings::Findings& findings, const Context& context);

/// Parts that other documents share. The first two write keys into an open object.
void write_site_keys(JsonWriter& json, const program::Program& program, const reach::Site& site);
void write_tally(JsonWriter& json, const reach::Tally& tally);
void write_diagnostics(JsonWriter& json, std::span<const Diagnostic> diagnostics);

}  // namespace fika::report
