#include "fika/evidence/coverage/coverage.hpp"

#include <algorithm>

#include "discovery.hpp"
#include "exec_data.hpp"
#include "report_judge.hpp"
#include "xml_report.hpp"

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

}  // namespace

struct Coverage::Data {
    struct Judge {
        ReportJudge judge;
        bool second_hand;  ///< Its sessions seem to be among those of the `.exec` files.
    };

    Data(const program::Program& program, const Context& context) : program(program), context(context) {}

    void read(const std::vector<FoundFile>& files);
    void read_xml(const FoundFile& file, std::vector<const HtmlReport*>& unpaired);
    void add_judge(const Report& report, const HtmlReport* html, bool second_hand);
    [[nodiscard]] bool has_session_named(const std::string& id) const;

    const program::Program& program;
    const Context& context;
    std::vector<Input> inputs;
    std::optional<ExecData> exec;
    std::vector<std::unique_ptr<Report>> xml_reports;
    std::vector<std::unique_ptr<HtmlReport>> html_reports;
    std::optional<SourceUnits> units;
    std::vector<Judge> judges;
};

void Coverage::Data::read(const std::vector<FoundFile>& files) {
    std::vector<const HtmlReport*> unpaired;
    for (const FoundFile& file : files) {
        if (file.format == Format::exec) {
            if (!exec) exec.emplace(program, context);
            exec->add(file.path, file.contents);
            inputs.push_back({file.path, Format::exec});
        } else if (file.format == Format::html) {
            unpaired.push_back(
                html_reports.emplace_back(std::make_unique<HtmlReport>(file.path, program, context)).get());
        }
    }
    for (const FoundFile& file : files) {
        if (file.format == Format::xml) read_xml(file, unpaired);
    }
    for (const HtmlReport* html : unpaired) {
        // HTML names its sessions without exact times, and a name can be reused. So it is still asked.
        const std::vector<Session>& sessions = html->summary().sessions;
        const auto is_known = [&](const Session& session) { return has_session_named(session.id); };
        add_judge(*html, html, !sessions.empty() && std::ranges::all_of(sessions, is_known));
    }
    for (const auto& html : html_reports) inputs.push_back({html->path(), Format::html});
}

void Coverage::Data::read_xml(const FoundFile& file, std::vector<const HtmlReport*>& unpaired) {
    const auto read = [&] { return read_xml_report(file.path, file.contents, program, context); };
    std::unique_ptr<Report> report = file.beside ? unless_damaged(context.diagnostics, read) : read();
    if (!report) return;
    const ReportSummary& summary = report->summary();

    const HtmlReport* twin = nullptr;
    const auto found = std::ranges::find_if(unpaired, [&](auto* html) { return are_twins(summary, html->summary()); });
    if (found != unpaired.end()) {
        twin = *found;
        unpaired.erase(found);
    }
    const auto is_known = [&](const Session& session) { return exec && exec->sessions().contains(session); };
    const bool adds_nothing = !summary.sessions.empty() && std::ranges::all_of(summary.sessions, is_known);
    if (adds_nothing || (file.beside && twin == nullptr)) return;

    inputs.push_back({file.path, Format::xml});
    add_judge(*xml_reports.emplace_back(std::move(report)), twin, false);
}

void Coverage::Data::add_judge(const Report& report, const HtmlReport* html, bool second_hand) {
    warn_if_useless(report, context.diagnostics);
    if (!units) units.emplace(program);
    judges.push_back({{report, html, *units, context.diagnostics}, second_hand});
}

bool Coverage::Data::has_session_named(const std::string& id) const {
    if (!exec) return false;
    const auto found = exec->sessions().lower_bound({id});
    return found != exec->sessions().end() && found->id == id;
}

Coverage::Coverage(const std::vector<Path>& paths, const program::Program& program, const Context& context)
    : data_(std::make_unique<Data>(program, context)) {
    data_->read(find_coverage_files(paths));
}

Coverage::Coverage(Coverage&&) noexcept = default;
Coverage& Coverage::operator=(Coverage&&) noexcept = default;
Coverage::~Coverage() = default;

Judgement Coverage::judge(std::span<const program::CodeLocation> copies) const {
    if (data_->inputs.empty() || copies.empty()) return {};
    const program::Class& type = *data_->program[copies.front().method].owner;
    Finding finding = data_->exec ? data_->exec->judge(copies) : findings::class_not_in_report;
    for (const auto& [judge, second_hand] : data_->judges) {
        if (finding.rank == Rank::ran) break;
        Finding found = judge.judge(type, copies);
        if (second_hand && found.rank != Rank::ran) found.rank = std::min(found.rank, Rank::second_hand);
        finding = stronger(finding, found);
    }
    return finding.judgement;
}

std::optional<std::string> Coverage::source_text(const program::Class& type) const {
    for (const auto& html : data_->html_reports) {
        auto text = unless_damaged(data_->context.diagnostics, [&] { return html->source_text(type); });
        if (text) return text;
    }
    return std::nullopt;
}

std::span<const Coverage::Input> Coverage::inputs() const { return data_->inputs; }

}  // namespace fika::coverage
