#include "fika/base/strings.hpp"
#include "fika/report/call_sites.hpp"
#include "fika/report/full_methods.hpp"
#include "session.hpp"

namespace fika::cli {
namespace {

class Analyze final : public Command {
public:
    Usage usage() override {
        return {"analyze",
                "Which calls into dependencies have my tests never run, and how does a public method get there?",
                {"analyze .", "analyze app.jar --jacoco report/",
                 "analyze app.jar --classpath 'lib/*' --jacoco jacoco.exec --sources src/main/java"},
                options_.flags_with(
                    {{"--sites-only", "", &sites_only_, "Write only call_sites.json, and parse no source"}})};
    }

    ExitStatus run() override {
        Session& session = session_.emplace(options_);
        const Path folder = options_.output_dir;
        const reach::Findings& findings = session.findings();
        const scenario::Records* records = sites_only_ ? nullptr : &session.records();

        session.stages().begin("write files");
        OutputFile& call_sites =
            session.create(folder / "call_sites.json", counted(findings.sites.size(), "call site"));
        if (records != nullptr) {
            OutputFile& file = session.create(folder / "third_party_apis_full_methods.json",
                                              counted(records->size(), "path") + " with source");
            report::write_full_methods(file, findings.program, findings.sites, *records, session.context().workers);
        }
        report::write_call_sites(call_sites, findings, session.context());
        session.stages().end(counted(session.files().size(), "file"));

        session.finish(session.summary());
        return ExitStatus::done;
    }

private:
    InputOptions options_;
    bool sites_only_ = false;
    std::optional<Session> session_;
};

}  // namespace

std::unique_ptr<Command> make_analyze() { return std::make_unique<Analyze>(); }

}  // namespace fika::cli
