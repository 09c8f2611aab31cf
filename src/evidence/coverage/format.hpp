#pragma once

#include <array>
#include <memory>
#include <set>

#include "exec_file.hpp"
#include "fika/model/program/program.hpp"
#include "finding.hpp"
#include "test_runs.hpp"

namespace fika::coverage {

struct Format;

struct FoundFile {
    Path path;
    const Format* format;
    Buffer contents;  ///< Mapped, so that only what is touched is read.
    /// The user named a folder of HTML and this XML lies next to it, so it counts only if it is the same report.
    bool beside = false;
};

/// What the formats share while they read, one after another.
struct Reading {
    const Project& project;
    std::vector<Path> inputs;    ///< A format adds the files that it uses.
    std::set<Session> sessions;  ///< The runs that are known in full, to which a report adds nothing.
    std::vector<ExecFile> exec_files;
    std::unique_ptr<TestRuns> runs;  ///< Those of the `.exec` files.
    std::vector<Gap> doubts;         ///< Each is a gap once it makes a call `outdated-run`.
    std::vector<Path> other_runs;    ///< The reports of runs whose probes are not at hand.
};

/// The data of all files of one format. Every member must be safe to call from many threads.
class Reader {
public:
    virtual ~Reader() = default;

    /// The copies are of one instruction, and there is at least one.
    [[nodiscard]] virtual Finding judge(std::span<const program::CodeLocation> copies) const = 0;

    /// The same from a report, for an instruction that is no site, so a class that does not fit is no gap.
    [[nodiscard]] virtual Finding peek(const program::CodeLocation&) const { return findings::class_not_in_report; }

    /// The names of the classes that ran in runs whose probes are not at hand, as far as a report lists them.
    [[nodiscard]] virtual std::vector<std::string> listed_classes() const { return {}; }

    [[nodiscard]] virtual bool has_source_text() const { return false; }
    [[nodiscard]] virtual std::optional<std::string> source_text(const program::Class&) const { return std::nullopt; }
};

struct Format {
    std::array<std::string_view, 3> extensions;  ///< In a folder, only files that end with one are looked at.
    /// Such a file is taken whatever it holds, so that damage is reported and not passed over.
    bool (*has_usual_name)(std::string_view file_name);
    bool (*recognises)(const Buffer& contents);
    std::unique_ptr<Reader> (*read)(std::span<const FoundFile> files, Reading& reading);  ///< Throws InputError.
    /// It is often made from another format, so in a folder that also has one of those it is passed over.
    bool may_be_converted = false;
};

template <typename Kind>
std::unique_ptr<Reader> make_reader(std::span<const FoundFile> files, Reading& reading) {
    return std::make_unique<Kind>(files, reading);
}

/// A new format is a file that defines its `Format`, and an entry here. The most exact comes first.
extern const Format jacoco_exec, jacoco_report, intellij_xml, intellij_binary, cobertura_xml, lcov;
inline constexpr std::array formats{&jacoco_exec,     &jacoco_report, &intellij_xml,
                                    &intellij_binary, &cobertura_xml, &lcov};

/// The coverage data that the paths lead to, told by content, each file once and in the order of `formats`.
/// Throws InputError for a path that leads to none.
std::vector<FoundFile> find_coverage_files(const std::vector<Path>& paths);

/// Why a file's runs may not count.
Gap doubt_about(const Path& file, std::string cause, program::ModuleId module, const program::Program& program);
/// A class differs from the one that `file` measured.
Gap stale_class(const program::Class& type, const Path& file, std::string_view cause, const program::Program& program);
/// A file says nothing of the project.
Gap useless_data(std::string code, const Path& file, std::string cause, std::string remedy,
                 const program::Program& program);

/// Whether it is the first page of JaCoCo's HTML report, or its XML report.
bool is_html_index(const Buffer& contents);
bool is_xml_report(const Buffer& contents);
/// Whether it is the XML of IntelliJ or Kover, which has JaCoCo's elements and gives them another meaning.
bool is_intellij_report(const Buffer& contents);

}  // namespace fika::coverage
