#include <algorithm>

#include "fika/model/program/module_of.hpp"
#include "format.hpp"
#include "html_names.hpp"
#include "report_judge.hpp"

namespace fika::coverage {
namespace {

/// Whether two reports are one, in two formats.
bool are_twins(const ReportSummary& one, const ReportSummary& other) {
    return !one.sessions.empty() && one.instructions == other.instructions &&
           std::ranges::equal(one.sessions, other.sessions, {}, &Session::id, &Session::id);
}

/// The runs in the build's own `.exec` files, where the user named only reports. They serve to date those.
std::unique_ptr<TestRuns> read_other_runs(const Project& project) {
    std::vector<ExecFile> files;
    try {
        for (std::size_t at = 0; at < project.program().module_count(); ++at) {
            const workspace::Module* module = project.described(program::ModuleId(at));
            for (const Path& path : module != nullptr ? module->coverage : std::vector<Path>()) {
                if (path.extension() == jacoco_exec.extensions.front())
                    files.push_back({path, {}, program::ModuleId(at)});
            }
        }
        return std::make_unique<TestRuns>(files, project);
    } catch (const InputError&) {
        return std::make_unique<TestRuns>(std::span<ExecFile>(), project);
    }
}

/// XML and HTML are read together, since one report in both forms tells more than either alone.
class ReportReader final : public Reader {
public:
    ReportReader(std::span<const FoundFile> files, Reading& reading)
        : project_(reading.project), program_(project_.program()), context_(project_.context()) {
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
            add_judge(*html, html, second_hand, reading);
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

    [[nodiscard]] Finding peek(const program::CodeLocation& location) const override {
        Finding finding = findings::class_not_in_report;
        for (const auto& [judge, second_hand] : judges_) {
            if (!second_hand)
                finding = stronger(finding, judge.look_up(*program_[location.method].owner, {&location, 1}).first);
        }
        return finding;
    }

    [[nodiscard]] std::vector<std::string> listed_classes() const override {
        std::vector<std::string> names;
        for (const HtmlReport* pages : pages_of_other_runs_) {
            for (const auto& [label, id] : pages->listed_classes()) names.push_back(class_labelled(label, project_));
        }
        return names;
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
        add_judge(*xml_reports_.emplace_back(std::move(report)), twin, false, reading);
    }

    std::vector<const TestRun*> runs_of(const Report& report, const Reading& reading) {
        const std::vector<Session>& sessions = report.summary().sessions;
        std::vector<const TestRun*> runs =
            reading.runs ? reading.runs->runs_of(sessions) : std::vector<const TestRun*>();
        if (!runs.empty()) return runs;
        if (!other_runs_) other_runs_ = read_other_runs(project_);
        return other_runs_->runs_of(sessions);
    }

    /// The HTML that a build wrote along with this XML, which serves only for its list of classes.
    const HtmlReport* pages_beside(const Report& xml) {
        for (const char* name : {"index.html", "html/index.html"}) {
            const Path index = xml.path().parent_path() / name;
            try {
                auto pages = is_file(index) ? std::make_unique<HtmlReport>(index, program_, context_) : nullptr;
                if (pages && are_twins(xml.summary(), pages->summary()))
                    return twins_.emplace_back(std::move(pages)).get();
            } catch (const InputError&) {
                continue;  // Nobody asked for it.
            }
        }
        return nullptr;
    }

    void add_judge(const Report& report, const HtmlReport* html, bool second_hand, Reading& reading) {
        warn_if_useless(report, project_);
        if (!units_) units_.emplace(program_);
        const std::vector<const TestRun*> runs = runs_of(report, reading);
        const HtmlReport* pages = html != nullptr ? html : pages_beside(report);
        if (pages != nullptr && !second_hand) pages_of_other_runs_.push_back(pages);
        ReportAge age(report, runs, runs.empty() ? pages : html, project_);
        if (!age.doubt().empty() && !second_hand)
            reading.doubts.push_back(
                doubt_about(report.path(), age.doubt(), module_holding(program_, report.path()), program_));
        judges_.push_back({{report, std::move(age), *units_, project_}, second_hand});
    }

    const Project& project_;
    const program::Program& program_;
    const Context& context_;
    std::vector<std::unique_ptr<Report>> xml_reports_;
    std::vector<std::unique_ptr<HtmlReport>> html_reports_;
    std::vector<std::unique_ptr<HtmlReport>> twins_;
    std::vector<const HtmlReport*> pages_of_other_runs_;
    std::unique_ptr<TestRuns> other_runs_;
    std::optional<SourceUnits> units_;
    std::vector<Judge> judges_;
};

}  // namespace

const Format jacoco_report{
    .extensions = {".xml"},
    .has_usual_name = [](std::string_view name) { return name == "jacoco.xml" || name == "jacocoTestReport.xml"; },
    .recognises = [](const Buffer& contents) { return is_xml_report(contents) || is_html_index(contents); },
    .read = make_reader<ReportReader>,
};

}  // namespace fika::coverage
