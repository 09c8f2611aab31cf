#include "fika/features/explore/request.hpp"
#include "fika/report/json/commands.hpp"
#include "fika/report/text/commands.hpp"
#include "fika/support/base/strings.hpp"
#include "jvm_options.hpp"

namespace fika::cli {
namespace {

class Explore final : public Command {
public:
    Usage usage() override {
        std::vector<Flag> own{
            {"--method", "METHOD", &methods_,
             "The method, like pkg.C.m, or 'pkg.C.m(sym#con=5)' to fix an argument. Repeatable", true},
            {"--search", "coverage|depth-first|breadth-first", &search_,
             "The order in which paths are explored (default: coverage)"},
            {"--towards", "SITE", &towards_, "Look only for an input that reaches File.java:LINE, or a call site's id"},
            {"--first-error", "", &first_error_, "Stop at the first path that throws"},
            {"--time-limit", "SECONDS", &seconds_, "How long to explore each method (default: 30)"},
            {"--bound", "NAME=VALUE", &bounds_, "Change a limit of the search, like loop=100 or depth=500. Repeatable"},
        };
        return {"explore",
                "Which inputs take each path of this method, and which make it throw?",
                {"explore . --method Parser.parse", "explore app.jar --method 'com.shop.Prices.discount(sym#con=10)'",
                 "explore . --method Orders.submit --towards Orders.java:88"},
                options_.flags_with(std::move(own), {jvm_.flags()})};
    }

    ExitStatus run() override {
        require_linux();
        symbolic::require_solver();
        Session& session = session_.emplace(options_);
        const program::Program& program = session.program();
        const std::vector<symbolic::Query> queries = explore::queries_for(methods_, common_query(session), program);

        const JvmSetup jvm(session, jvm_);
        session.stages().begin("explore");
        const explore::Result found =
            explore::explore_methods(queries, std::chrono::seconds(seconds_), jvm.modules, session.context());
        session.stages().end(counted(queries.size(), "method") + ", " +
                             counted(found.solver_queries, "query", "queries") + " to Z3");

        const Path folder = options_.output_dir;
        const std::string json = report::exploration_json(program, found, session.context().diagnostics.sorted());
        session.create(folder / "exploration.json", "every path, with its condition and inputs").write(json);
        for (const worker::SourceFile& test : found.tests)
            session.create(folder / "paths" / test.path, "a test for each path").write(test.text);
        const report::Style style = style_for(stdout);
        session.finish(options_.wants_json() ? json
                                             : report::exploration_text(program, found, style, options_.verbose) +
                                                   report::written_files(session.files(), style));
        if (process::interrupted()) fail_as_interrupted("explore", "The paths found until then are written");
        return ExitStatus::done;
    }

private:
    symbolic::Query common_query(Session& session) const {
        if (seconds_ == 0) throw InputError("--time-limit", "nothing can be explored in no time", "Give 1 or more");
        symbolic::Query common{.order = search_ == "depth-first"     ? symbolic::Order::depth_first
                                        : search_ == "breadth-first" ? symbolic::Order::breadth_first
                                                                     : symbolic::Order::coverage,
                               .stops_at_first_error = first_error_};
        for (const std::string& assignment : bounds_) common.bounds.set(assignment);
        if (!towards_.empty()) common.goal = explore::goal_at(session.graph(), towards_);
        return common;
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
