#include "fika/features/record/record.hpp"

#include <fmt/core.h>

#include "fika/support/base/strings.hpp"
#include "reports.hpp"

namespace fika::cli {
namespace {

class Record final : public Command {
public:
    Usage usage() override {
        std::vector<Flag> flags{{"COMMAND", "COMMAND", &command_,
                                 "What runs the tests, after -- (default: Maven or Gradle, by the project's wrapper)",
                                 false, true}};
        for (const Flag& flag : options_.exclusion_flags()) flags.push_back(flag);
        for (const Flag& flag : options_.run_flags()) flags.push_back(flag);
        return {"record",
                "Run my tests: which calls into dependencies did they really make?",
                {"record", "record -- mvn -pl core verify", "record -- ./gradlew check"},
                std::move(flags)};
    }

    ExitStatus run() override {
        Session& session = session_.emplace(options_, Needs{.class_path = ClassPathNeed::of_calls, .excludes = true});
        const record::Result result = record::record_tests(command_, options_.wants_json(), session.context());
        const auto status = static_cast<ExitStatus>(result.status);
        if (result.file.empty()) {
            Log(Verbosity::normal)
                .warnings({{{"no-tests", "record", "no test ran, so nothing was recorded: " + result.why_no_tests}}});
            return status;
        }
        try {
            summarise(session, result);
        } catch (const InputError& error) {
            if (status == ExitStatus::done) throw;
            Log(Verbosity::quiet).error(error);
        }
        return status;
    }

private:
    /// The session has opened no input yet, so it takes those that the run has made.
    void summarise(Session& session, const record::Result& result) {
        options_.inputs = {result.folder};
        if (!result.is_of_build) {
            options_.inputs = result.classes.empty() ? Flag::List{result.folder} : result.classes;
            options_.recordings = {result.file};
            if (options_.classpath.empty()) options_.classpath = result.libraries;
        }
        const findings::Overview overview(session.findings(), session.rules(), session.context(), {},
                                          basis_of(session));
        list_sources_for_places(session);
        std::string contents = result.tests > 0 ? "a recording of " + counted(result.tests, "test") : "a recording";
        if (result.failed_tests > 0) contents += fmt::format(" ({} failed)", with_commas(result.failed_tests));
        if (result.earlier_tests > 0)
            contents += fmt::format(", and {} from before", with_commas(result.earlier_tests));
        session.note_file(result.file.lexically_proximate(resolved(".")), std::move(contents));
        session.finish(summary_of(session, overview));
    }

    InputOptions options_;
    Flag::List command_;
    std::optional<Session> session_;
};

}  // namespace

std::unique_ptr<Command> make_record() { return std::make_unique<Record>(); }

}  // namespace fika::cli
