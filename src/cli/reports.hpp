#pragma once

#include "gates.hpp"

namespace fika::cli {

/// The reports that `analyze` writes only on request.
struct ReportOptions {
    std::string html;
    std::string sarif;
    std::string markdown;

    std::vector<Flag> flags();
    [[nodiscard]] bool need_sources() const { return !html.empty() || !sarif.empty(); }
};

/// Adds them to the session's files. `first_input` names the project.
void write_reports(const ReportOptions& options, Session& session, Gates& gates, const findings::Outcome& outcome,
                   const Path& first_input);

/// Throws InputError if two of these are one file. Empty paths are passed over.
void check_distinct_files(const std::vector<Path>& paths);
/// Throws InputError for the likes of /dev/stdout: files are written by renaming another over them.
void check_replaceable(const Path& path);

}  // namespace fika::cli
