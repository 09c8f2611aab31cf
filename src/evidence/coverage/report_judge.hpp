#pragma once

#include <map>
#include <memory>

#include "fika/support/base/error.hpp"
#include "report_age.hpp"

namespace fika::coverage {

/// The project's classes, grouped by source file.
class SourceUnits {
public:
    using UnitId = Id<struct UnitTag>;

    explicit SourceUnits(const program::Program& program);

    [[nodiscard]] std::size_t size() const { return units_.size(); }
    [[nodiscard]] UnitId unit_of(const program::Class& type) const { return unit_of_[type.id()]; }
    [[nodiscard]] const SourceUnit& operator[](UnitId id) const { return units_[id]; }

private:
    IdVector<UnitId, SourceUnit> units_;
    IdVector<program::ClassId, UnitId> unit_of_;
};

/// Gives one report's verdicts, joining each source file to it when first asked.
class ReportJudge {
public:
    ReportJudge(const Report& report, ReportAge age, const SourceUnits& units, const Project& project);

    /// The copies are in `type`.
    [[nodiscard]] Finding judge(const program::Class& type, std::span<const program::CodeLocation> copies) const;
    /// The same with no diagnostic. The text is what differs, if the report is stale.
    [[nodiscard]] std::pair<Finding, std::string_view> look_up(const program::Class& type,
                                                               std::span<const program::CodeLocation> copies) const;

private:
    /// What one module of the report holds for a source file.
    struct Module {
        /// Whose data it is, and what shows that it is of another version.
        std::map<program::ClassId, std::pair<Ownership, std::string_view>> classes;
        std::unique_ptr<JoinedFile> file;  ///< Null if it does not fit the bytecode.
        std::string mismatch;
    };

    /// Nothing if a page is damaged.
    using Modules = std::optional<std::vector<Module>>;

    [[nodiscard]] Modules join(const SourceUnit& unit) const;

    const Report& report_;
    ReportAge age_;
    const program::Program& program_;
    const SourceUnits& units_;
    Diagnostics& diagnostics_;
    IdVector<SourceUnits::UnitId, Lazy<Modules>> joined_;
};

/// Adds a gap if it shows nothing of the project, or nothing as covered.
void warn_if_useless(const Report& report, const Project& project);

/// Runs `read`, which loads pages of a report. One that is damaged is a diagnostic, and the result empty.
template <typename Read>
auto unless_damaged(Diagnostics& diagnostics, const Read& read) -> decltype(read()) {
    try {
        return read();
    } catch (const LimitError&) {
        throw;
    } catch (const InputError& error) {
        diagnostics.add("unreadable-report", error.location(),
                        "The page cannot be used: " + error.cause() + ". " + error.remedy());
        return {};
    }
}

}  // namespace fika::coverage
