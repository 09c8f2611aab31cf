#pragma once

#include "session.hpp"

namespace fika::cli {

/// The reports that `analyze` writes only on request.
class ReportOptions {
public:
    ReportOptions();

    std::vector<Flag> flags();
    /// One for each format, and empty for those that the user did not ask for.
    [[nodiscard]] const std::vector<std::string>& paths() const { return paths_; }
    [[nodiscard]] bool need_sources() const;
    /// Adds them to the session's files.
    void write(Session& session, const findings::Overview& overview) const;

private:
    std::vector<std::string> paths_;
};

/// So that places start at the repository's root. It is a stage of its own, and stages do not nest.
void list_sources_for_places(Session& session);

findings::Basis basis_of(Session& session);

/// `8 paths with source`, and how many have no record.
std::string records_note(const excerpts::Records& records, std::string_view rest);

/// Empty if all gates have passed.
std::string failed_gates_of(Session& session, const findings::Overview& overview);

/// Of the sites and the files created so far, in the format that the user chose.
std::string summary_of(Session& session, const findings::Overview& overview);

/// Throws InputError if two of these are one file. Empty paths are passed over.
void check_distinct_files(const std::vector<Path>& paths);
/// Throws InputError for a link, pipe or device such as /dev/stdout, since a file is written by renaming over it.
void check_replaceable(const Path& path);

/// What the paths in a report start from, where there is no repository.
std::vector<Path> roots_of(Session& session);

}  // namespace fika::cli
