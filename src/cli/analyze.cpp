#include <cstdio>

#include "fika/report/json/call_sites.hpp"
#include "fika/report/json/full_methods.hpp"
#include "fika/report/text/gates.hpp"
#include "fika/support/base/strings.hpp"
#include "range.hpp"
#include "reports.hpp"

namespace fika::cli {
namespace {

class Analyze final : public Command {
public:
    Usage usage() override {
        std::vector<Flag> own{
            {"--sites-only", "", &sites_only_, "Leave out third_party_apis_full_methods.json, and parse no source"}};
        return {"analyze",
                "Which calls into dependencies have my tests never run, and how does a public method get there?",
                {"analyze .", "analyze app.jar --jacoco report/ --html report.html",
                 "analyze app.jar --classpath 'lib/*' --jacoco jacoco.exec --sources src/main/java",
                 "analyze . --sites-only --baseline fika-baseline.json --sarif fika.sarif",
                 "analyze . --from origin/main --merge-base --fail-under 100"},
                options_.flags_with(std::move(own), {reports_.flags(), gate_options_.flags(), range_.flags(false)})};
    }

    ExitStatus run() override {
        const Path sites_path = Path(options_.output_dir) / "call_sites.json";
        const Path records_path = Path(options_.output_dir) / "third_party_apis_full_methods.json";
        check_distinct_files(
            {sites_path, records_path, reports_.html, reports_.sarif, reports_.markdown, gate_options_.baseline});
        for (const std::string& path : {reports_.html, reports_.sarif, reports_.markdown}) check_replaceable(path);
        if (gate_options_.update_baseline) check_replaceable(gate_options_.baseline);
        if (range_.is_given() && !gate_options_.baseline.empty()) {
            throw InputError("--baseline", "it is about all calls, and --from leaves some out",
                             "Use one of the two. To gate on the calls of a change, add --fail-under to --from");
        }

        Session& session = session_.emplace(options_, Needs{.change = change_of(range_)});
        Gates gates(gate_options_, session);
        const findings::Findings& findings = session.findings();
        const findings::Outcome outcome = gates.check();
        const excerpts::Records* records = sites_only_ ? nullptr : &session.records();
        // A stage of its own, which cannot begin inside the next.
        if (reports_.need_sources()) session.sources();

        session.stages().begin("write files");
        OutputFile& call_sites = session.create(sites_path, counted(findings.sites.size(), "call site"));
        if (records != nullptr) {
            report::write_full_methods(session.create(records_path, counted(records->size(), "path") + " with source"),
                                       findings.program, findings.sites, *records, session.context().workers);
        }
        write_reports(reports_, session, gates, outcome, options_.inputs.front());
        gates.update_baseline();
        report::write_call_sites(call_sites, findings, session.context());
        session.stages().end(counted(session.files().size(), "file"));

        session.finish(session.summary(outcome));
        std::fputs(report::failed_gates_text(outcome, findings, style_for(stderr)).c_str(), stderr);
        return outcome.passed() ? ExitStatus::done : ExitStatus::gate_failed;
    }

private:
    InputOptions options_;
    ReportOptions reports_;
    GateOptions gate_options_;
    RangeOptions range_;
    bool sites_only_ = false;
    std::optional<Session> session_;
};

}  // namespace

std::unique_ptr<Command> make_analyze() { return std::make_unique<Analyze>(); }

}  // namespace fika::cli
