#include <cstdio>

#include "fika/report/json/call_sites.hpp"
#include "fika/report/json/full_methods.hpp"
#include "fika/support/base/strings.hpp"
#include "gates.hpp"
#include "range.hpp"
#include "reports.hpp"
#include "tests_beside.hpp"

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
                options_.flags_with(std::move(own), {options_.exclusion_flags(), reports_.flags(),
                                                     gate_options_.flags(), range_.flags(false)})};
    }

    ExitStatus run() override {
        const Path sites_path = Path(options_.output_dir) / "call_sites.json";
        const Path records_path = Path(options_.output_dir) / "third_party_apis_full_methods.json";
        std::vector<Path> outputs{sites_path, records_path};
        outputs.insert(outputs.end(), reports_.paths().begin(), reports_.paths().end());
        outputs.emplace_back(gate_options_.baseline);
        check_distinct_files(outputs);
        for (const std::string& path : reports_.paths()) check_replaceable(path);
        if (gate_options_.update_baseline) check_replaceable(gate_options_.baseline);
        if (range_.is_given() && !gate_options_.baseline.empty()) {
            throw InputError("--baseline", "it is about all calls, and --from leaves some out",
                             "Use one of the two. To gate on the calls of a change, add --fail-under to --from");
        }

        Session& session = session_.emplace(options_, Needs{.class_path = ClassPathNeed::of_calls,
                                                            .excludes = true,
                                                            .program = with_tests_beside,
                                                            .change = change_of(range_)});
        const findings::Gates gates = gate_options_.read(session.context().limits);
        const findings::Findings& findings = session.findings();
        const findings::Overview overview(findings, session.rules(), session.context(), gates, basis_of(session));
        gate_options_.require_evidence(session, overview);
        const excerpts::Records* records = sites_only_ ? nullptr : &session.records_to_write();
        // Listing them is a stage of its own, and stages do not nest.
        if (reports_.need_sources()) session.sources();
        list_sources_for_places(session);
        const findings::Findings listed = session.with_excluded();
        const report::SiteListing listing{session.exclusion().is_excluded,
                                          options_.names_path_limit() ? SIZE_MAX : listed.usual_entry_points()};

        session.stages().begin("write files");
        OutputFile& call_sites = session.create(sites_path, counted(listed.sites.size(), "call site"));
        if (records != nullptr) {
            report::write_full_methods(session.create(records_path, records_note(*records, " with source")),
                                       findings.program, findings.sites, *records, session.context().workers);
        }
        reports_.write(session, overview);
        gate_options_.write_baseline(session, overview);
        report::write_call_sites(call_sites, listed, listing, session.context());
        session.stages().end(counted(session.files().size(), "file"));

        const std::string failures = failed_gates_of(session, overview);
        session.finish(summary_of(session, overview));
        std::fputs(failures.c_str(), stderr);
        return overview.gates().passed() ? ExitStatus::done : ExitStatus::gate_failed;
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
