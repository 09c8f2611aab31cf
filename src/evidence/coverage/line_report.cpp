#include "line_report.hpp"

#include <algorithm>

#include "fika/input/classfile/source_map.hpp"
#include "fika/model/callgraph/compiler_made.hpp"
#include "fika/model/program/module_of.hpp"
#include "linkage_errors.hpp"
#include "record_places.hpp"
#include "report_judge.hpp"

namespace fika::coverage {
namespace {

void merge_record(FileHits& into, const FileHits& record) {
    if (into.marking != record.marking) into.marking = Marking::unknown;
    into.classes.insert(into.classes.end(), record.classes.begin(), record.classes.end());
    into.methods.insert(into.methods.end(), record.methods.begin(), record.methods.end());
    for (const auto& [number, hits] : record.lines) into.lines[number].add(hits);
}

Tally tally_of(std::optional<bool> is_hit) {
    if (!is_hit) return {};
    return *is_hit ? Tally{.covered = {.least = 1}} : Tally{.missed = {.least = 1}, .covered = Bounds::exactly(0)};
}

MeasuredLine measured_line(classfile::Line number, const LineHits& hits) {
    const Branches branches = hits.branches_taken == 0               ? Branches::unknown
                              : hits.branches_taken == hits.branches ? Branches::all_taken
                                                                     : Branches::some_missed;
    return {number, tally_of(hits.is_hit), branches, hits.branches, hits.instructions};
}

/// Only JaCoCo's own names say which class a method is in: other converters join nested classes.
std::vector<MeasuredMethod> measured_methods(const FileHits& record, const program::Class& type, const SourceUnit& unit,
                                             Marking marking) {
    std::map<program::Selector, std::optional<bool>> named;
    for (const MethodHits& method : record.methods) {
        if (method.owner != type.name()) continue;
        const auto [known, is_new] = named.try_emplace({method.name, method.descriptor}, method.is_hit);
        if (!is_new && known->second != true && method.is_hit != false) known->second = method.is_hit;
    }
    std::vector<MeasuredMethod> methods;
    for (const auto& [selector, is_hit] : named) {
        MeasuredMethod method{.name = std::string(selector.name), .tally = tally_of(is_hit)};
        for (const program::Class* owner : marking == Marking::jacoco ? SourceUnit{&type} : unit) {
            if (const program::Method* found = owner->find_method(selector)) method.candidates.push_back(found);
        }
        methods.push_back(std::move(method));
    }
    return methods;
}

/// For each Kotlin file, the lines that classes of other files have code of, as `sortedBy { }` makes them.
using LentLines = std::map<std::string, std::set<classfile::Line>>;

LentLines find_lent_lines(const program::Program& program) {
    LentLines lent;
    for (const program::Class* type : program.classes()) {
        if (!contains(type->name(), "$inlined$")) continue;
        const classfile::SourceMap map(type->file());
        for (const program::Method& method : type->methods()) {
            const classfile::LineTable table = method.line_table();
            for (const classfile::LineTable::Entry& entry : table.entries()) {
                if (const auto origin = map.origin_of(entry.line)) {
                    lent[source_path_in(before_last(origin->file.class_name, '/'), origin->file.name)].insert(
                        origin->line);
                }
            }
        }
    }
    return lent;
}

/// What the reports of one format have in common.
struct LineSetting {
    explicit LineSetting(const Project& project)
        : units(project.program()),
          places(project.program()),
          lent_lines(find_lent_lines(project.program())),
          may_fail_to_link(find_classes_that_may_fail_to_link(project)) {}

    SourceUnits units;
    RecordPlaces places;
    LentLines lent_lines;
    std::set<const program::Class*> may_fail_to_link;
};

class LineReport final : public Report {
public:
    LineReport(const Path& path, const std::vector<FileHits>& records, const LineSetting& setting,
               const program::Program& program)
        : Report(path, program), setting_(setting) {
        std::uint32_t hit_files = 0;
        for (const FileHits& record : records) {
            if (record.lines.empty() && record.methods.empty()) continue;
            const RecordPlace place = setting.places.find(record);
            for (const program::Class* type : place.classes) {
                auto& of_unit = by_unit_[setting.units.unit_of(*type)];
                const auto [known, is_new] = of_unit.try_emplace({place.module, place.path}, record);
                if (!is_new) merge_record(known->second, record);
            }
            const auto is_hit = [](const auto& line) { return line.second.is_hit; };
            hit_files += std::ranges::any_of(record.lines, is_hit) ? 1U : 0U;
        }
        summary_.holds_project = !by_unit_.empty();
        summary_.instructions = tally_of(hit_files > 0);
    }

    [[nodiscard]] std::vector<Measurement> measure(const SourceUnit& unit) const override {
        std::vector<Measurement> measurements;
        const auto found = by_unit_.find(setting_.units.unit_of(*unit.front()));
        if (found == by_unit_.end()) return measurements;
        for (const auto& [place, record] : found->second)
            measurements.emplace_back(measure(unit, record)).group = place.first;
        return measurements;
    }

private:
    [[nodiscard]] Measurement measure(const SourceUnit& unit, const FileHits& record) const {
        // What JaCoCo replaces in Kotlin shows only in its counts of instructions.
        const bool lacks_counts = record.marking == Marking::jacoco && callgraph::is_kotlin(unit.front()->file());
        Measurement measurement{.marking = lacks_counts ? Marking::unknown : record.marking};
        for (const program::Class* type : unit) {
            if (measurement.marking == Marking::jacoco && std::ranges::count(record.classes, type->name()) == 0)
                continue;
            measurement.classes.push_back({type, measured_methods(record, *type, unit, measurement.marking)});
            measurement.may_fail_to_link |= setting_.may_fail_to_link.contains(type);
        }
        for (const auto& [number, hits] : record.lines) measurement.lines.push_back(measured_line(number, hits));
        if (const auto lent = setting_.lent_lines.find(unit.front()->source_path()); lent != setting_.lent_lines.end())
            measurement.lent_lines.assign(lent->second.begin(), lent->second.end());
        return measurement;
    }

    [[nodiscard]] bool lists(const program::Class& type) const override {
        return by_unit_.contains(setting_.units.unit_of(type));
    }

    const LineSetting& setting_;
    /// Then by the module and the path of a `RecordPlace`.
    std::map<SourceUnits::UnitId, std::map<std::pair<std::string, std::string>, FileHits>> by_unit_;
};

class LineReader final : public Reader {
public:
    LineReader(std::span<const FoundFile> files, Reading& reading, LineParser parse)
        : program_(reading.project.program()), setting_(reading.project) {
        const Project& project = reading.project;
        for (const FoundFile& file : files) {
            const Report& report = *reports_.emplace_back(
                std::make_unique<LineReport>(file.path, read(file, parse, project.context()), setting_, program_));
            warn_if_useless(report, project);
            reading.inputs.push_back(file.path);
            reading.other_runs.push_back(file.path);
            ReportAge age(report, {}, nullptr, project);
            if (!age.doubt().empty())
                reading.doubts.push_back(
                    doubt_about(file.path, age.doubt(), module_holding(program_, file.path), program_));
            judges_.emplace_back(report, std::move(age), setting_.units, project);
        }
    }

    [[nodiscard]] Finding judge(std::span<const program::CodeLocation> copies) const override {
        Finding finding = findings::class_not_in_report;
        for (const ReportJudge& one : judges_) {
            if (finding.rank != Rank::ran)
                finding = stronger(finding, one.judge(*program_[copies.front().method].owner, copies));
        }
        return finding;
    }

    [[nodiscard]] Finding peek(const program::CodeLocation& location) const override {
        Finding finding = findings::class_not_in_report;
        for (const ReportJudge& one : judges_)
            finding = stronger(finding, one.look_up(*program_[location.method].owner, {&location, 1}).first);
        return finding;
    }

private:
    static std::vector<FileHits> read(const FoundFile& file, LineParser parse, const Context& context) {
        context.limits.xml_size.check(file.contents.size(), file.path.native());
        try {
            return parse(file.contents.view());
        } catch (const FormatError& error) {
            throw InputError(file.path, error.what(), "Generate the report again");
        }
    }

    const program::Program& program_;
    LineSetting setting_;
    std::vector<std::unique_ptr<Report>> reports_;
    std::vector<ReportJudge> judges_;
};

}  // namespace

std::unique_ptr<Reader> read_line_reports(std::span<const FoundFile> files, Reading& reading, LineParser parse) {
    return std::make_unique<LineReader>(files, reading, parse);
}

}  // namespace fika::coverage
