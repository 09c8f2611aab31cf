#include <algorithm>

#include "format.hpp"
#include "report_judge.hpp"

namespace fika::coverage {
namespace {

/// Whether two reports are one, in two formats.
bool are_twins(const ReportSummary& one, const ReportSummary& other) {
    return !one.sessions.empty() && one.instructions == other.instructions &&
           std::ranges::equal(one.sessions, other.sessions, {}, &Session::id, &Session::id);
}

void warn_if_useless(const Report& report, Diagnostics& diagnostics) {
    if (!report.summary().holds_project) {
        diagnostics.add("foreign-coverage", report.path(),
                        "It holds no class of the project. Check that it is this project's report");
    } else if (report.summary().instructions.covered.most == 0) {
        diagnostics.add("empty-coverage", report.path(),
                        "It shows nothing as covered. Either no test ran under JaCoCo, or the classes were compiled "
                        "again between the tests and the report");
    }
}

/// XML and HTML are read together, since one report in both forms tells more than either alone.
class ReportReader final : public Reader {
public:
    ReportReader(std::span<const FoundFile> files, Reading& reading)
        : program_(reading.program), context_(reading.context) {
        std::vector<const HtmlReport*> unpaired;
        for (const FoundFile& file : files) {
            if (!is_html_index(file.contents)) continue;
            unpaired.push_back(
                html_reports_.emplace_back(std::make_unique<HtmlReport>(file.path, program_, context_)).get());
        }
        for (const FoundFile& file : files) {
            if (is_xml_report(file.contents)) read_xml(file, unpaired, reading);
        }
        // HTML names its sessions without exact times, and a name can be reused. So it is still asked.
        const auto is_known = [&](const Session& session) {
            const auto found = reading.sessions.lower_bound({session.id});
            return found != reading.sessions.end() && found->id == session.id;
        };
        for (const HtmlReport* html : unpaired) {
            const std::vector<Session>& sessions = html->summary().sessions;
            const bool second_hand = !sessions.empty() && std::ranges::all_of(sessions, is_known);
            if (!second_hand) reading.other_runs.push_back(html->path());
            add_judge(*html, html, second_hand);
        }
        for (const auto& html : html_reports_) reading.inputs.push_back(html->path());
    }

    [[nodiscard]] Finding judge(std::span<const program::CodeLocation> copies) const override {
        Finding finding = findings::class_not_in_report;
        for (const auto& [judge, second_hand] : judges_) {
            Finding found = judge.judge(*program_[copies.front().method].owner, copies);
            if (found.rank == Rank::ran) return found;
            if (second_hand) found.rank = std::min(found.rank, Rank::second_hand);
            finding = stronger(finding, found);
        }
        return finding;
    }

    [[nodiscard]] bool has_source_text() const override { return !html_reports_.empty(); }

    [[nodiscard]] std::optional<std::string> source_text(const program::Class& type) const override {
        for (const auto& html : html_reports_) {
            if (auto text = unless_damaged(context_.diagnostics, [&] { return html->source_text(type); })) return text;
        }
        return std::nullopt;
    }

private:
    struct Judge {
        ReportJudge judge;
        bool second_hand;  ///< Its sessions seem to be among those of the `.exec` files.
    };

    void read_xml(const FoundFile& file, std::vector<const HtmlReport*>& unpaired, Reading& reading) {
        const auto read = [&] { return read_xml_report(file.path, file.contents, program_, context_); };
        std::unique_ptr<Report> report = file.beside ? unless_damaged(context_.diagnostics, read) : read();
        if (!report) return;
        const ReportSummary& summary = report->summary();

        const HtmlReport* twin = nullptr;
        const auto found =
            std::ranges::find_if(unpaired, [&](auto* html) { return are_twins(summary, html->summary()); });
        if (found != unpaired.end()) {
            twin = *found;
            unpaired.erase(found);
        }
        const auto is_known = [&](const Session& session) { return reading.sessions.contains(session); };
        const bool adds_nothing = !summary.sessions.empty() && std::ranges::all_of(summary.sessions, is_known);
        if (adds_nothing || (file.beside && twin == nullptr)) return;

        reading.inputs.push_back(file.path);
        reading.other_runs.push_back(file.path);
        add_judge(*xml_reports_.emplace_back(std::move(report)), twin, false);
    }

    void add_judge(const Report& report, const HtmlReport* html, bool second_hand) {
        warn_if_useless(report, context_.diagnostics);
        if (!units_) units_.emplace(program_);
        judges_.push_back({{report, html, *units_, context_.diagnostics}, second_hand});
    }

    const program::Program& program_;
    const Context& context_;
    std::vector<std::unique_ptr<Report>> xml_reports_;
    std::vector<std::unique_ptr<HtmlReport>> html_reports_;
    std::optional<SourceUnits> units_;
    std::vector<Judge> judges_;
};

}  // namespace

const Format jacoco_report{
    .extension = ".xml",
    .has_usual_name = [](std::string_view name) { return name == "jacoco.xml" || name == "jacocoTestReport.xml"; },
    .recognises = [](const Buffer& contents) { return is_xml_report(contents) || is_html_index(contents); },
    .read = make_reader<ReportReader>,
};

}  // namespace fika::coverage
