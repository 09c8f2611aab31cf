#include <fmt/core.h>

#include "fika/report/json/commands.hpp"
#include "fika/report/json/full_methods.hpp"
#include "fika/report/text/commands.hpp"
#include "fika/support/base/strings.hpp"
#include "jvm_options.hpp"
#include "reports.hpp"

namespace fika::cli {
namespace {

class Verify final : public Command {
public:
    Usage usage() override {
        std::vector<Flag> own{
            {"--scenarios", "DIR", &scenarios_, "A folder of JUnit tests, as Java source. Repeatable", true},
            {"--fail-unproven", "", &fail_unproven_, "Exit with 1 unless every scenario is proven"},
            {"--test-timeout", "SECONDS", &test_timeout_, "The processor time that each test may use (default: 10)"},
            {"--time-limit", "SECONDS", &time_limit_,
             "Stop after this long, and keep the results so far (default: no limit)"},
        };
        return {"verify",
                "Did these tests really run the untested calls?",
                {"verify . --scenarios scenarios", "verify . --scenarios shard-1 --scenarios shard-2 --fail-unproven"},
                options_.flags_with(std::move(own), {options_.exclusion_flags(), tests_.flags(), jvm_.flags()})};
    }

    ExitStatus run() override {
        require_linux();
        verify::Options settings{deadline()};
        Session& session = session_.emplace(options_, Needs{.excludes = true, .test_classes = tests_.classes});
        const Context& context = session.context();
        const std::vector<verify::ScenarioFile> files = verify::read_scenarios(scenarios_, context);
        find_tests(tests_, session.inputs());  // It refuses a path that is missing.
        const JvmSetup jvm(session, jvm_);
        const findings::Findings& findings = session.findings();
        // A scenario may be named after any path, whether or not this run writes its record.
        const excerpts::Records& records = session.records();
        const excerpts::Records& written = session.records_to_write();

        session.stages().begin("run scenarios");
        settings.on_progress = [&](std::size_t done) {
            session.stages().report(fmt::format("{} of {}", done, files.size()));
        };
        const verify::Verification verification =
            verify::verify(files, findings, records, jvm.modules, settings, context);
        session.stages().end(counted(files.size(), "scenario"));

        const Path folder = options_.output_dir;
        const std::string json = report::verification_json(verification, findings, context.diagnostics.sorted());
        session.create(folder / "verification.json", "the result of each test").write(json);
        report::write_full_methods(session.create(folder / "third_party_apis_full_methods.json",
                                                  records_note(written, ", with the proven marked")),
                                   findings.program, findings.sites, written, context.workers, verification.proven);
        session.finish(options_.wants_json() ? json
                                             : report::verification_text(verification, findings, session.files(),
                                                                         style_for(stdout), options_.verbose));

        if (process::interrupted() && verification.count(verify::Result::not_run) > 0)
            fail_as_interrupted("verify", "The results until then are written");
        const bool all_proven = verification.count(verify::Result::proven) == files.size();
        return fail_unproven_ && !all_proven ? ExitStatus::gate_failed : ExitStatus::done;
    }

private:
    [[nodiscard]] worker::Deadline deadline() const {
        if (test_timeout_ == 0) throw InputError("--test-timeout", "no test runs in no time", "Give 1 or more");
        // A test that only waits uses no processor, and on a busy machine one that works gets little.
        constexpr int wall_factor = 6;
        const std::chrono::seconds each(test_timeout_);
        worker::Deadline limits{each, wall_factor * each};
        if (time_limit_ > 0) limits.end = process::Clock::now() + std::chrono::seconds(time_limit_);
        return limits;
    }

    InputOptions options_;
    TestOptions tests_;
    JvmOptions jvm_;
    Flag::List scenarios_;
    bool fail_unproven_ = false;
    unsigned test_timeout_ = 10;
    unsigned time_limit_ = 0;
    std::optional<Session> session_;
};

}  // namespace

std::unique_ptr<Command> make_verify() { return std::make_unique<Verify>(); }

}  // namespace fika::cli
