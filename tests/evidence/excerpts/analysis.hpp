#pragma once

#include <string>
#include <vector>

#include "fika/evidence/excerpts/records.hpp"
#include "helpers/java.hpp"

namespace fika::excerpts {

/// A folder of tests/evidence/excerpts/fixtures, and its files.
Path fixture_folder(const std::string& name);
test::Files fixture_sources(const std::string& name = "project");

std::vector<std::string> javac(std::vector<std::string> options, const Path& program = "javac");

/// The folder of classes that `sources` give against the fixture's library. `command` runs a compiler that takes
/// `-cp` and `-d`; a `-classpath` in it is extended.
Path compiled(const test::Files& sources, std::vector<std::string> command = javac({"-g"}));

/// Runs all stages up to records, with no coverage data, against the fixture's library.
struct Analysis {
    Analysis(const Path& classes, source::SourceInputs sources, const std::string& encoding = {});

    /// The one record from that entry point (`app/C.m`) to a library method of that name.
    [[nodiscard]] const Record& record(std::string_view entry_point, std::string_view target) const;
    /// With its PATH comments.
    [[nodiscard]] std::string text_of(const Excerpt& excerpt) const;
    /// Of the record's last method.
    [[nodiscard]] std::string caller_text(std::string_view entry_point, std::string_view target) const;
    [[nodiscard]] std::vector<std::string> texts_of(const std::vector<TextId>& ids) const;
    [[nodiscard]] std::vector<std::string> diagnostic_codes() const;

    test::Loaded loaded;
    reach::Sites sites;
    Records records;
};

}  // namespace fika::excerpts
