#include "report_judge.hpp"

#include <fmt/core.h>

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

ReportJudge::ReportJudge(const Report& report, const HtmlReport* pages, const SourceUnits& units,
                         Diagnostics& diagnostics)
    : report_(report), pages_(pages), units_(units), diagnostics_(diagnostics), joined_(units.size()) {}

ReportJudge::Modules ReportJudge::join(const SourceUnit& unit) const {
    std::vector<Module> modules;
    for (const Measurement& measurement : report_.measure(unit)) {
        Module& module = modules.emplace_back();
        for (const MeasuredClass& measured : measurement.classes) {
            module.classes[measured.type->id()] = {report_.ownership(*measured.type, measurement.group),
                                                   pages_ != nullptr && pages_->has_other_version_of(*measured.type)};
        }
        try {
            module.file = std::make_unique<MeasuredFile>(measurement);
        } catch (const Mismatch& mismatch) {
            module.mismatch = mismatch.what();
        }
    }
    return modules;
}

Finding ReportJudge::judge(const program::Class& type, std::span<const program::CodeLocation> copies) const {
    const SourceUnits::UnitId unit = units_.unit_of(type);
    const Modules& modules =
        joined_[unit].get([&] { return unless_damaged(diagnostics_, [&] { return join(units_[unit]); }); });
    if (!modules) return findings::unreadable_report;

    std::optional<Finding> finding;
    std::string_view mismatch;
    for (const Module& module : *modules) {
        const auto listed = module.classes.find(type.id());
        if (listed == module.classes.end()) continue;
        const auto [ownership, is_other_version] = listed->second;
        if (ownership == Ownership::other) continue;
        if (ownership == Ownership::unknown) return findings::ambiguous_class;
        if (!module.file || is_other_version) {
            mismatch = module.file ? std::string_view("its checksum differs") : module.mismatch;
            continue;
        }
        // One class gets one result throughout a report. So two results are of two classes, and either could be ours.
        const Finding found = module.file->judge(copies);
        if (ownership == Ownership::pooled && found.rank == Rank::ran) return findings::ambiguous_class;
        if (finding && finding->judgement.verdict != found.judgement.verdict) return findings::ambiguous_class;
        finding = found;
    }
    if (finding || mismatch.empty()) return finding.value_or(findings::class_not_in_report);

    diagnostics_.add("stale-coverage", std::string(type.name()),
                     fmt::format("{} is stale: it measured another version of this code ({}). Run the tests and "
                                 "generate the report again, on the classes that are analysed",
                                 report_.path().native(), mismatch));
    return findings::stale;
}

}  // namespace fika::coverage
