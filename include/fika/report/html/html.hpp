#pragma once

#include "fika/model/sourcemap/source_index.hpp"
#include "fika/report/display/summary.hpp"
#include "fika/support/base/output_file.hpp"

namespace fika::report {

struct HtmlInputs {
    const findings::Findings& findings;
    const findings::Outcome& gates;
    const source::SourceIndex& sources;
    std::vector<Path> roots;  ///< What file names are relative to, outside a git work tree.
    std::string title;
    std::vector<Note> inputs;
    std::vector<std::string> unused_dependencies;
};

/// One file that needs nothing else: the page of src/report/html/page/, with the findings and their source as its data.
void write_html(OutputFile& file, const HtmlInputs& inputs, const Context& context);

}  // namespace fika::report
