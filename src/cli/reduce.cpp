#include "fika/features/reduce/reduce.hpp"

#include <algorithm>
#include <bit>
#include <climits>

#include <fmt/core.h>

#include "fika/report/json/commands.hpp"
#include "fika/report/text/commands.hpp"
#include "fika/support/base/strings.hpp"
#include "jvm_options.hpp"

namespace fika::cli {
namespace {

class Reduce final : public Command {
public:
    Usage usage() override {
        std::vector<Flag> flags{
            {"--test", "CLASS::METHOD", &request_.test, "The failing test. CLASS may be a .java file", true},
            {"--files", "A.java,B.java", &files_, "The files to reduce. Repeatable"},
            {"--top", "K", &request_.top, "Reduce the K most suspicious files (default: 1, unless --files is given)"},
            {"--ranking", "CSV", &ranking_, "Another tool's ranking of lines, in place of running the other tests"},
            {"--expected-failure", "FILE", &expected_,
             "A file with the failure's stack trace, like Defects4J's failing_tests"},
            {"--heuristic", "1|2", &heuristic_,
             "With 1, the stack trace must keep all its line numbers (default: 2, only the test's)"},
            {"--reducer", "syntax|lithium", &reducer_,
             "Delete along Java's syntax (default), or in chunks of lines as Lithium does"},
            {"--max", "LINES", &max_, "Lithium's first chunk size, a power of two (default: about half the file)"},
            {"--min", "LINES", &min_, "Lithium's last chunk size, a power of two (default: 1)"},
            {"--compile-command", "COMMAND", &request_.commands.compile,
             "A shell command that compiles a copy of the project for each trial"},
            {"--test-command", "COMMAND", &request_.commands.test,
             "A shell command that runs the test in that copy and prints its stack trace"},
            {"--time-limit", "SECONDS", &time_limit_,
             "Stop after this long, and keep the best result so far (default: no limit)"},
        };
        return {"reduce",
                "Which lines does this test failure need?",
                {"reduce . --test com.foo.BarTest::parsesDates --top 3",
                 "reduce . --test com.foo.BarTest::parsesDates --files Bar.java,Dates.java --heuristic 1"},
                options_.flags_with(std::move(flags), {tests_.flags(), jvm_.flags()})};
    }

    ExitStatus run() override {
        require_linux();
        Needs needs{.class_path = ClassPathNeed::none, .analyses_tests = true, .test_classes = tests_.classes};
        // A test that is not compiled yet has to be added to the same inputs later.
        needs.program = [this](Session&, program::ProgramInputs inputs) { return loaded_ = std::move(inputs); };
        Session& session = session_.emplace(options_, std::move(needs));
        complete_request(session.context().workers);
        const Path output = options_.output_dir;
        reduce::require_writable(output / "reduced");
        const Inputs& inputs = session.inputs();
        const TestInputs tests = find_tests(tests_, inputs);
        const JvmSetup jvm(session, jvm_);

        const Path root = inputs.builds.size() == 1 ? inputs.builds.front().root : ".";
        const bool uses_recording = inputs.recording && request_.top > 0 && ranking_.empty();
        const coverage::RecordedRuns* recorded = uses_recording ? session.coverage().recorded() : nullptr;
        Stages& stages = session.stages();
        const reduce::Reduction reduction = reduce_failure(
            request_,
            {loaded_, session.program(), jvm.modules, inputs.builds, inputs.sources, tests.sources, root, recorded},
            session.opener(),
            {[&](const char* stage) { stages.begin(stage); }, [&](std::string text) { stages.report(std::move(text)); },
             [&](std::string counts) { stages.end(std::move(counts)); }},
            session.context());

        require_sources_safe(reduction, output / "reduced");
        for (std::size_t at = 0; at < reduction.files.size(); ++at) {
            session
                .create(output / report::reduced_path(reduction.files[at]), counted(reduction.kept[at].size(), "line"))
                .write(reduction.files[at].bytes(reduction.kept[at]));
        }
        session.create(output / "reduction.diff", "from the originals to those")
            .write(report::reduction_diff(reduction, root));
        const std::string json = report::reduction_json(reduction, root, session.context().diagnostics.sorted());
        session.create(output / "reduction.json", "sizes, trials, kept lines and their ranking").write(json);
        warn_of_other_files(reduction, output / "reduced", session.context().diagnostics);
        session.finish(options_.wants_json() ? json : reduction_text(reduction, session.files(), style_for(stdout)));
        if (reduction.ending == reduce::Ending::interrupt)
            fail_as_interrupted("reduce", "The best result until then is written");
        return ExitStatus::done;
    }

private:
    void complete_request(const Workers& workers) {
        for (const std::string& list : files_) {
            for (const std::string_view name : split(list, ',')) {
                if (!trim(name).empty()) request_.files.emplace_back(trim(name));
            }
        }
        if (!files_.empty() && request_.files.empty()) throw InputError("--files", "it names no file", "Name one");
        if (request_.files.empty()) request_.top = std::max(request_.top, 1U);
        request_.ranking = ranking_;
        request_.expected = expected_;
        if (heuristic_ == "1") request_.heuristic = reduce::Heuristic::with_lines;
        if (reducer_ == "lithium") request_.reducer = reduce::Reducer::lithium;
        read_chunk_sizes();
        if (request_.commands.test.empty() && !request_.commands.compile.empty()) {
            throw InputError("--compile-command", "nothing would run what it builds", "Add --test-command");
        }
        // Each lane is a JVM, and a success wastes the work of all lanes after it.
        constexpr unsigned usual_lanes = 4;
        request_.lanes = options_.jobs > 0 ? workers.threads() : std::min(workers.threads(), usual_lanes);
        if (time_limit_ > 0) request_.end = process::Clock::now() + std::chrono::seconds(time_limit_);
    }

    void read_chunk_sizes() {
        const auto read = [&](const char* flag, unsigned given, std::size_t& size) {
            if (given == not_given) return;
            if (request_.reducer != reduce::Reducer::lithium) {
                throw InputError(flag, "only Lithium's reducer has chunks", "Add --reducer lithium");
            }
            if (!std::has_single_bit(given)) {
                throw InputError(flag, fmt::format("{} is not a power of two", given), "Give 1, 2, 4, 8 and so on");
            }
            size = given;
        };
        read("--min", min_, request_.chunks.min);
        read("--max", max_, request_.chunks.max);
        if (request_.chunks.min > request_.chunks.max) throw InputError("--min", "it is above --max", "Swap them");
    }

    static constexpr unsigned not_given = UINT_MAX;

    InputOptions options_;
    TestOptions tests_;
    JvmOptions jvm_;
    reduce::Request request_;
    program::ProgramInputs loaded_;
    Flag::List files_;
    std::string ranking_;
    std::string expected_;
    std::string heuristic_;
    std::string reducer_;
    unsigned min_ = not_given;
    unsigned max_ = not_given;
    unsigned time_limit_ = 0;
    std::optional<Session> session_;
};

}  // namespace

std::unique_ptr<Command> make_reduce() { return std::make_unique<Reduce>(); }

}  // namespace fika::cli
