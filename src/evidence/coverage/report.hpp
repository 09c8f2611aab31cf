#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fika/evidence/coverage/exec_format.hpp"
#include "fika/model/program/class.hpp"
#include "fika/support/base/files.hpp"
#include "fika/support/base/strings.hpp"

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
};

/// What one module of a report says about one source file.
struct Measurement {
    std::vector<MeasuredClass> classes;
    std::vector<MeasuredLine> lines;  ///< None without debug information, or without a page for the source.
};

/// The project's classes that were compiled from one file, whose lines they share.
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

/// An XML or HTML report.
class Report {
public:
    virtual ~Report() = default;

    [[nodiscard]] virtual const Path& path() const = 0;
    [[nodiscard]] virtual const ReportSummary& summary() const = 0;

    /// One for each module of the report that has any of these classes. Throws InputError for a damaged page.
    [[nodiscard]] virtual std::vector<Measurement> measure(const SourceUnit& unit) const = 0;
};

}  // namespace fika::coverage
