#pragma once

#include "fika/evidence/findings/overview.hpp"
#include "fika/model/sourcemap/source_index.hpp"
#include "fika/report/display/names.hpp"
#include "fika/support/base/output_file.hpp"

namespace fika::report {

/// All that a format of `analyze` is given.
struct Analysis {
    const findings::Overview& overview;
    const Context& context;              ///< Its diagnostics are part of each report, and a format may add some.
    const source::SourceIndex* sources;  ///< Null unless the format asked for them.
    std::vector<Path> roots;             ///< What file names are relative to, outside a git work tree.
    std::string title;
    std::string_view version;
    std::vector<Note> inputs;
    std::vector<Note> files;
};

}  // namespace fika::report
