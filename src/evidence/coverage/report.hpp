#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fika/evidence/coverage/exec_format.hpp"
#include "fika/evidence/coverage/line_data.hpp"
#include "fika/model/program/program.hpp"
#include "fika/support/base/files.hpp"
#include "fika/support/base/strings.hpp"
#include "finding.hpp"

namespace fika::coverage {

/// What is known of a number. XML gives most exactly, and HTML often only as "none" or "some".
struct Bounds {
    static constexpr std::uint32_t unbounded = 1U << 30U;

    std::uint32_t least = 0;
    std::uint32_t most = unbounded;

    static constexpr Bounds exactly(std::uint32_t value) { return {value, value}; }
    bool operator==(const Bounds&) const = default;
};

/// JaCoCo's count of the instructions of a line or a method.
struct Tally {
    Bounds missed;
    Bounds covered;

    [[nodiscard]] Bounds total() const { return {missed.least + covered.least, missed.most + covered.most}; }
    bool operator==(const Tally&) const = default;
};

struct MeasuredMethod {
    std::string name;  ///< As the report spells it.
    /// The methods that it can mean. HTML does not tell all overloads apart.
    std::vector<const program::Method*> candidates;
    std::optional<classfile::Line> first_line;
    Tally tally;
};

struct MeasuredClass {
    const program::Class* type;
    std::vector<MeasuredMethod> methods;
};

struct MeasuredLine {
    classfile::Line number;
    Tally tally;
    Branches branches = Branches::unknown;
    std::uint32_t branch_count = 0;  ///< Only from a report of lines, like the next.
    std::uint32_t instructions = 0;  ///< As IntelliJ counts them, or 0.
};

/// What one module of a report says about one source file.
struct Measurement {
    std::string group;  ///< The innermost, in a report that has groups.
    std::vector<MeasuredClass> classes;
    std::vector<MeasuredLine> lines;  ///< None without debug information, or without a page for the source.
    Marking marking = Marking::jacoco;
    /// The rest matters only with another marking. These lines of Kotlin have code in classes of other files.
    std::vector<classfile::Line> lent_lines;
    bool may_fail_to_link = false;
};

/// The bytecode of one source file, joined to a `Measurement`.
class JoinedFile {
public:
    virtual ~JoinedFile() = default;

    /// Safe to call from many threads.
    [[nodiscard]] virtual Finding judge(std::span<const program::CodeLocation> copies) const = 0;
};

/// The project's classes that were compiled from one file of one module, whose lines they share.
using SourceUnit = std::vector<const program::Class*>;

/// What `Class::source_path` gives for a file that a report lists in `package`.
inline std::string source_path_in(std::string_view package, std::string_view file_name) {
    const std::string_view last = after_last(after_last(file_name, '/'), '\\');
    return std::string(package).append(package.empty() ? "" : "/").append(last);
}

/// What tells one report from another.
struct ReportSummary {
    std::vector<Session> sessions;  ///< Sorted. HTML gives their ids alone.
    Tally instructions;
    bool holds_project = false;
};

/// Whose data a part of a report is, where several modules have a class of one name.
enum class Ownership : std::uint8_t {
    own,
    other,
    pooled,  ///< It describes the class, but counts the runs of an identical one too.
    unknown,
};

/// JaCoCo's XML or HTML report, or a report of lines.
class Report {
public:
    Report(Path path, const program::Program& program) : program_(program), path_(std::move(path)) {}
    virtual ~Report() = default;

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] const ReportSummary& summary() const { return summary_; }

    /// One for each module of the report that has any of these classes. Throws InputError for a damaged page.
    [[nodiscard]] virtual std::vector<Measurement> measure(const SourceUnit& unit) const = 0;

    /// Of what the report says in `group` about a class with the name of `type`.
    [[nodiscard]] Ownership ownership(const program::Class& type, std::string_view group) const;

protected:
    [[nodiscard]] virtual bool lists(const program::Class& type) const = 0;

    const program::Program& program_;
    ReportSummary summary_;

private:
    /// The module that it lies in, unless it also lists the classes of others. Else none.
    [[nodiscard]] program::ModuleId only_module() const;

    Path path_;
    Lazy<program::ModuleId> only_module_;
};

/// Reads all of it that is about the project. The DOCTYPE is never opened. Throws InputError.
std::unique_ptr<Report> read_xml_report(const Path& path, const Buffer& contents, const program::Program& program,
                                        const Context& context);

}  // namespace fika::coverage
