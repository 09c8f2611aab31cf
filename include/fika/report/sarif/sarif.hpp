#pragma once

#include "fika/evidence/findings/checks.hpp"
#include "fika/evidence/findings/findings.hpp"
#include "fika/model/sourcemap/source_index.hpp"
#include "fika/support/base/output_file.hpp"

namespace fika::report {

struct SarifInputs {
    const findings::Findings& findings;
    const findings::Fingerprints& fingerprints;
    const findings::Outcome& gates;
    const source::SourceIndex& sources;
    std::vector<Path> roots;  ///< What locations are relative to, outside a git work tree.
    std::string_view version;
};

/// SARIF 2.1.0 with a result for each untested site, within the limits of GitHub's code scanning.
/// Results that do not fit, and files that cannot be placed, are diagnostics.
void write_sarif(OutputFile& file, const SarifInputs& inputs, const Context& context);

}  // namespace fika::report
