#include "report_judge.hpp"

#include "entered_file.hpp"
#include "format.hpp"
#include "measured_file.hpp"

namespace fika::coverage {

SourceUnits::SourceUnits(const program::Program& program) {
    IdVector<program::ModuleId, HashMap<std::string, UnitId>> by_path(program.module_count());
    for (const program::Class* type : program.classes()) {
        UnitId& unit = by_path[type->module()][type->source_path()];
        if (!unit) unit = units_.add({});
        units_[unit].push_back(type);
        unit_of_.add(unit);
    }
}

ReportJudge::ReportJudge(const Report& report, ReportAge age, const SourceUnits& units, const Project& project)
    : report_(report),
      age_(std::move(age)),
      program_(project.program()),
      units_(units),
      diagnostics_(project.context().diagnostics),
      joined_(units.size()) {}

ReportJudge::Modules ReportJudge::join(const SourceUnit& unit) const {
    std::vector<Module> modules;
    for (const Measurement& measurement : report_.measure(unit)) {
        Module& module = modules.emplace_back();
        for (const MeasuredClass& measured : measurement.classes) {
            module.classes[measured.type->id()] = {report_.ownership(*measured.type, measurement.group),
                                                   age_.change_in(*measured.type, !measured.methods.empty())};
        }
        try {
            if (measurement.marking == Marking::jacoco) {
                module.file = std::make_unique<MeasuredFile>(measurement);
            } else {
                module.file = std::make_unique<EnteredFile>(measurement);
            }
        } catch (const Mismatch& mismatch) {
            module.mismatch = mismatch.what();
        }
    }
    return modules;
}

std::pair<Finding, std::string_view> ReportJudge::look_up(const program::Class& type,
                                                          std::span<const program::CodeLocation> copies) const {
    const SourceUnits::UnitId unit = units_.unit_of(type);
    const Modules& modules =
        joined_[unit].get([&] { return unless_damaged(diagnostics_, [&] { return join(units_[unit]); }); });
    if (!modules) return {findings::unreadable_report, {}};

    std::optional<Finding> finding;
    std::string_view mismatch;
    for (const Module& module : *modules) {
        const auto listed = module.classes.find(type.id());
        if (listed == module.classes.end()) continue;
        const auto [ownership, change] = listed->second;
        if (ownership == Ownership::other) continue;
        if (ownership == Ownership::unknown) return {findings::ambiguous_class, {}};
        if (!module.file || !change.empty()) {
            mismatch = module.file ? change : module.mismatch;
            continue;
        }
        // One class gets one result throughout a report. So two results are of two classes, and either could be ours.
        const Finding found = module.file->judge(copies);
        if (ownership == Ownership::pooled && found.rank == Rank::ran) return {findings::ambiguous_class, {}};
        if (finding && finding->judgement.verdict != found.judgement.verdict) return {findings::ambiguous_class, {}};
        finding = found;
    }
    if (finding && finding->rank == Rank::ran && !age_.doubt().empty()) return {findings::outdated_run, {}};
    if (finding || mismatch.empty()) return {finding.value_or(findings::class_not_in_report), {}};

    return {findings::stale, mismatch};
}

Finding ReportJudge::judge(const program::Class& type, std::span<const program::CodeLocation> copies) const {
    const auto [finding, mismatch] = look_up(type, copies);
    if (!mismatch.empty()) diagnostics_.add(stale_class(type, report_.path(), mismatch, program_));
    return finding;
}

void warn_if_useless(const Report& report, const Project& project) {
    Diagnostics& diagnostics = project.context().diagnostics;
    if (!report.summary().holds_project) {
        diagnostics.add(useless_data("foreign-coverage", report.path(), "it holds no class of the project",
                                     "Check that it is this project's report", project.program()));
    } else if (report.summary().instructions.covered.most == 0) {
        diagnostics.add(useless_data(
            "empty-coverage", report.path(), "it shows nothing as covered",
            "Either no test was measured, or the classes were compiled again between the tests and the report",
            project.program()));
    }
}

}  // namespace fika::coverage
