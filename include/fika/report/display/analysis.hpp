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
    const source::SourceIndex* sources;  ///< Null if there are none, and no format asked for them.
    std::vector<Path> roots;             ///< What file names are relative to, outside a git work tree.
    std::string title;
    std::string_view version;
    std::vector<Note> inputs;
    std::vector<Note> files;
    std::string record_command;  ///< What makes coverage data for these inputs.
};

/// `core/src/main/java/a/B.java:12`, from the repository's root. Nothing if the file is not found there.
std::optional<std::string> place_in_repository(const Analysis& analysis, reach::SiteId id);

/// `12 calls in 2 classes (7 covered), by --exclude`.
std::string exclusion_text(const findings::Exclusion& exclusion);

/// `untested-library`.
std::string_view word_for(findings::Gain gain);

}  // namespace fika::report
