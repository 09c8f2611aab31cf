#pragma once

#include "fika/base/output_file.hpp"
#include "fika/gate/checks.hpp"
#include "fika/reach/findings.hpp"
#include "fika/source/source_index.hpp"

namespace fika::report {

struct SarifInputs {
    const reach::Findings& findings;
    const gate::Fingerprints& fingerprints;
    const gate::Outcome& gates;
    const source::SourceIndex& sources;
    std::vector<Path> roots;  ///< What locations are relative to, outside a git work tree.
    std::string_view version;
};

/// SARIF 2.1.0 with a result for each untested site, within the limits of GitHub's code scanning.
/// Results that do not fit, and files that cannot be placed, are diagnostics.
void write_sarif(OutputFile& file, const SarifInputs& inputs, const Context& context);

}  // namespace fika::report
