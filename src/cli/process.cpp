#include "fika/evidence/reach/unmapped.hpp"
#include "fika/report/json/full_methods.hpp"
#include "fika/report/json/process_files.hpp"
#include "fika/support/base/strings.hpp"
#include "reports.hpp"
#include "tests_beside.hpp"

namespace fika::cli {
namespace {

/// `analyze` with the flags and files of the original Fika, for the scripts that were written against that.
class Process final : public Command {
public:
    Usage usage() override {
        std::vector<Flag> flags{
            {"-j,--jar-path", "JAR", &options_.inputs, "The project's jar", true},
            {"-p,--package-name", "NAME", &options_.packages,
             "The project's package; the jar's other classes are dependencies"},
            {"-m,--package-map", "FILE", &options_.package_map,
             "JSON that maps packages to Maven coordinates; only these are third-party", true},
            {"-s,--source-code-path", "PATH", &options_.sources, "The project's root or source root"},
            {"-c,--jacoco-files", "DIR...", &options_.jacoco, "JaCoCo's report folders", false, true},
            {"-r,--report-prefix", "FILE", &report_prefix_,
             "The start of the reports' file names (default: third_party_apis.json)"},
            {"-a,--enable-analysis", "", &enable_analysis_,
             "As in the original, -a alone or -a=false leaves out the skipped paths and coverage.json"},
        };
        for (const Flag& flag : options_.run_flags()) flags.push_back(flag);
        return {"process",
                "The same as analyze, with the flags and files of the original Fika",
                {"process -j app.jar -p com.example -m package-map.json -s . -c target/site/jacoco"},
                std::move(flags)};
    }

    ExitStatus run() override {
        options_.ignore.insert(options_.ignore.end(), {"org.testng", "org.junit", "org.hamcrest", "org.mockito",
                                                       "org.apache.maven", "org.codehaus", "org.slf4j"});
        Session& session =
            session_.emplace(options_, Needs{.third_party = ThirdParty::mapped, .program = with_tests_beside});
        const findings::Findings& findings = session.findings();
        const report::OriginalRecords records(findings.program, findings.sites, session.records(),
                                              session.context().workers);
        warn_of_unmapped_packages(findings.graph, session.rules(), options_.package_map, session.context().diagnostics);

        session.stages().begin("write files");
        const std::string stem =
            report_prefix_.ends_with(".json") ? std::string(before_last(report_prefix_, '.')) : report_prefix_;
        OutputFile& full_methods =
            session.create(stem + "_full_methods.json", counted(records.sourced(), "path") + " with source");
        const auto pairs = findings.call_pairs();
        report::write_call_pairs(
            session.create("all_third_party_call_pairs_all_third_party_calls.json", counted(pairs.size(), "call pair")),
            pairs);
        OutputFile* skipped_paths = nullptr;
        if (enable_analysis_) {
            report::write_pair_coverage(session.create("coverage.json", "whether each pair ran"), pairs);
            skipped_paths = &session.create(stem + "_skipped_paths.json",
                                            counted(records.skipped(), "path") + " without all source");
        }
        records.write(full_methods, skipped_paths);
        session.stages().end(counted(session.files().size(), "file"));

        session.finish(summary_of(session, {findings, session.rules(), session.context(), {}, basis_of(session)}));
        return ExitStatus::done;
    }

private:
    InputOptions options_;
    std::string report_prefix_ = "third_party_apis.json";
    bool enable_analysis_ = true;
    std::optional<Session> session_;
};

}  // namespace

std::unique_ptr<Command> make_process() { return std::make_unique<Process>(); }

}  // namespace fika::cli
