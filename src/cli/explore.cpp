#include <unistd.h>

#include <algorithm>
#include <deque>

#include <fmt/core.h>

#include "fika/report/json/exploration.hpp"
#include "fika/report/text/exploration.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/symbolic/replay.hpp"
#include "fika/synthesis/symbolic/request.hpp"
#include "jvm_options.hpp"

namespace fika::cli {
namespace {

class Explore final : public Command {
public:
    Usage usage() override {
        std::vector<Flag> own{
            {"--method", "METHOD", &methods_, "Like 'pkg.C.m(sym#con=5)'. sym:TYPE picks an overload. Repeatable",
             true},
            {"--search", "coverage|depth-first|breadth-first", &search_, "Which waiting path runs next"},
            {"--towards", "SITE", &towards_, "Head for File.java:LINE, or for a call site's id, and stop there"},
            {"--first-error", "", &first_error_, "Stop at the first path that throws"},
            {"--time-limit", "SECONDS", &seconds_, "For the search in each method (default: 30)"},
            {"--bound", "NAME=VALUE", &bounds_, "Change a bound, like loop=100 or depth=500. Repeatable"},
        };
        return {"explore",
                "Which inputs take each path of this method, and which make it throw?",
                {"explore . --method Parser.parse", "explore app.jar --method 'com.shop.Prices.discount(sym#con=10)'",
                 "explore . --method Orders.submit --towards Orders.java:88"},
                options_.flags_with(std::move(own), {jvm_.flags()})};
    }

    ExitStatus run() override {
        symbolic::require_solver();
        Session& session = session_.emplace(options_);
        const program::Program& program = session.program();
        std::vector<symbolic::Query> queries = read_queries(session);
        const std::optional<symbolic::Goal>& goal = queries[0].goal;

        const JvmSetup setup(session, jvm_, {});
        session.stages().begin("explore");
        const worker::Instrumented probes =
            instrument(setup.runtime, program, symbolic::probes_for(goal), session.context());
        const worker::Environment environment(setup.runtime, setup.class_path, probes, worker::SideEffects::refused);
        std::deque<worker::Worker> workers;
        while (workers.size() < session.context().workers.threads()) workers.emplace_back(environment);
        std::vector<symbolic::Exploration> found(queries.size());
        session.context().workers.for_each(queries.size(), [&](std::size_t at, unsigned thread) {
            symbolic::Query query = queries[at];
            worker::Worker& worker = workers[thread];
            query.end = symbolic::Clock::now() + std::chrono::seconds(seconds_);
            query.jvm = [&](const sequence::Sequence& code) {
                return run_sequence(worker, code, symbolic::options_for_trips(query.end));
            };
            found[at] = explore(program, query);
            replay(found[at], program, worker, goal, probes);
        });
        std::size_t queried = 0;
        for (const symbolic::Exploration& each : found) queried += each.queries;
        session.stages().end(counted(found.size(), "method") + ", " + counted(queried, "query", "queries") + " to Z3");

        session.stages().begin("write tests");
        replay_together(found, program, workers[0]);
        const std::vector<worker::SourceFile> tests =
            write_tests(found, program, junit_version_of(program), workers[0]);
        session.stages().end(counted(tests.size(), "class", "classes"));

        const Path folder = options_.output_dir;
        const std::string json = report::exploration_json(program, found, session.context().diagnostics.sorted());
        session.create(folder / "exploration.json", "every path, with its condition and inputs").write(json);
        for (const worker::SourceFile& test : tests)
            session.create(folder / "paths" / test.path, "a test for each path").write(test.text);
        const report::Style style = style_for(STDOUT_FILENO);
        session.finish(options_.wants_json() ? json
                                             : report::exploration_text(program, found, goal, style, options_.verbose) +
                                                   report::written_files(session.files(), style));
        if (process::interrupted()) fail_as_interrupted("explore", "The paths found until then are written");
        return ExitStatus::done;
    }

private:
    std::vector<symbolic::Query> read_queries(Session& session) const {
        if (seconds_ == 0) throw InputError("--time-limit", "nothing can be explored in no time", "Give 1 or more");
        symbolic::Query common{.order = search_ == "depth-first"     ? symbolic::Order::depth_first
                                        : search_ == "breadth-first" ? symbolic::Order::breadth_first
                                                                     : symbolic::Order::coverage,
                               .stops_at_first_error = first_error_};
        for (const std::string& assignment : bounds_) common.bounds.set(assignment);
        if (!towards_.empty()) common.goal = symbolic::goal_at(session.graph(), towards_);
        std::vector<symbolic::Query> queries;
        for (const std::string& text : methods_) {
            set_method(queries.emplace_back(common), session.program(), text);
            if (std::ranges::count(queries, queries.back().method, &symbolic::Query::method) > 1) {
                throw InputError("--method", fmt::format("`{}` is named twice", text),
                                 "Explore it again with another --output-dir");
            }
        }
        return queries;
    }

    InputOptions options_;
    JvmOptions jvm_;
    Flag::List methods_;
    std::string search_ = "coverage";
    std::string towards_;
    bool first_error_ = false;
    unsigned seconds_ = 30;
    Flag::List bounds_;
    std::optional<Session> session_;
};

}  // namespace

std::unique_ptr<Command> make_explore() { return std::make_unique<Explore>(); }

}  // namespace fika::cli
