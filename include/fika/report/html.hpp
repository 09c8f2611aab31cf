#pragma once

#include "fika/base/output_file.hpp"
#include "fika/report/summary.hpp"
#include "fika/source/source_index.hpp"

namespace fika::report {

struct HtmlInputs {
    const reach::Findings& findings;
    const gate::Outcome& gates;
    const source::SourceIndex& sources;
    std::vector<Path> roots;  ///< What file names are relative to, outside a git work tree.
    std::string title;
    std::vector<Note> inputs;
    std::vector<std::string> unused_dependencies;
};

/// One file that needs nothing else: the page of src/report/page/, with the findings and their source as its data.
void write_html(OutputFile& file, const HtmlInputs& inputs, const Context& context);

}  // namespace fika::report
