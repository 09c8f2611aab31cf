#include "fika/features/reduce/reduce.hpp"

#include <fmt/core.h>

#include "baseline.hpp"
#include "facts.hpp"
#include "fika/execution/buildtool/scratch_copy.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "runner_failures.hpp"
#include "spectrum.hpp"
#include "start_up.hpp"
#include "trial_runners.hpp"

namespace fika::reduce {
namespace {

/// How many files beyond `--top` are tried, while all hold only what the test needs to start.
constexpr std::size_t most_further_suspects = 4;

/// The stages of one reduction, in the order in which `run` calls them.
class Run {
public:
    Run(const Request& request, const FailingTest& test, const Project& project, const Codebase& codebase,
        const Progress& progress, const Context& context)
        : request_(request),
          test_(test),
          project_(project),
          codebase_(codebase),
          progress_(progress),
          context_(context),
          baseline_(request, test.name, codebase, context),
          units_(find_named_files(request.files, codebase)),
          result_{.test = test.name, .heuristic = request.heuristic, .reducer = request.reducer} {
        if (!request.ranking.empty()) result_.ranking = read_ranking(request.ranking, codebase, context);
    }

    Reduction run() && {
        if (!runs_suite()) choose_files();
        observe();
        if (runs_suite()) {
            rank_lines();
            choose_files();
        }
        reduce_files();
        for (const UnitId suspect : further_) {
            const bool has_lead = std::ranges::count(result_.is_only_start_up, false) > 0;
            if (has_lead || result_.ending != Ending::finished || !reduce_also(suspect)) break;
        }
        return std::move(result_);
    }

private:
    [[nodiscard]] bool runs_suite() const { return request_.top > 0 && request_.ranking.empty(); }
    [[nodiscard]] bool has_commands() const { return !request_.commands.test.empty(); }

    void choose_files() {
        if (request_.top > 0) {
            Diagnostics unheard;
            further_ =
                most_suspicious(result_.ranking, request_.top + most_further_suspects, units_, codebase_, unheard);
            units_ = most_suspicious(result_.ranking, request_.top, units_, codebase_, context_.diagnostics);
            further_.erase(further_.begin(), further_.begin() + std::ssize(units_));
        }
    }

    void reduce_files() {
        runner_.reset();
        compiler_.reset();
        result_.files.clear();
        for (const UnitId unit : units_) result_.files.push_back(codebase_.read(unit));
        prepare_trials();
        // Trials share a JVM for as long as a clean run agrees with them.
        for (search(); has_spoilt_jvm() || !confirm(); search())
            baseline_.reproduce(*runner_, original_variant(result_.files));
    }

    /// Starts again with one more file. If that comes to nothing, the result stays as it was.
    bool reduce_also(UnitId suspect) {
        Reduction earlier = result_;
        units_.push_back(suspect);
        try {
            reduce_files();
            return true;
        } catch (const Stopped&) {
            earlier.ending = process::interrupted() ? Ending::interrupt : Ending::time_limit;
        } catch (const InputError& error) {
            context_.diagnostics.add("unreduced-suspect", codebase_[suspect].path, error.cause());
        }
        result_ = std::move(earlier);
        return false;
    }

    void observe() {
        progress_.begin("run the test");
        const auto is_traced = [&](UnitId unit) {
            return (runs_suite() && !codebase_[unit].is_test()) || std::ranges::count(units_, unit) > 0 ||
                   std::ranges::count(further_, unit) > 0;
        };
        WorkerPool& pool =
            pool_.emplace(codebase_, project_.jvm.runtime(), test_.class_path, is_traced, request_.lanes, context_);
        try {
            first_run_ = baseline_.observe(pool.worker(0));
        } catch (const InputError& error) {
            if (!has_commands()) throw;
            // The commands may be there just because the test cannot run without them.
            if (runs_suite()) {
                throw InputError(error.location(), "run without the commands, for the ranking, " + error.cause(),
                                 "Name the files with --files, or give a ranking with --ranking");
            }
        }
        progress_.end(counted(pool.lines_run(first_run_.results).size(), "line") + " ran");
    }

    void rank_lines() {
        progress_.begin("run the other tests");
        const process::Clock::time_point now = process::Clock::now();
        const worker::Fresh fresh = baseline_.cheapest_fresh_start(pool_->worker(0));
        const Suite suite{codebase_, *pool_, test_, project_.recorded, fresh, now + (request_.end - now) / 2};
        const Ranking& ranking = result_.ranking = rank_by_suite(suite, first_run_, progress_, context_.diagnostics);
        progress_.end(counted(ranking.tests->failed + ranking.tests->passed - ranking.not_run, "test"));
    }

    void prepare_trials() {
        progress_.begin("compile the originals");
        if (has_commands()) {
            pool_->worker(0).stop();
            runner_ = make_command_runner(request_, test_, project_, codebase_, units_, result_.files);
        } else {
            const UnitId test = codebase_.unit_of(*codebase_.find_class(result_.test.type));
            compiler_.emplace(codebase_, units_, result_.files, test, pool_->worker(0), context_.diagnostics);
            warn_of_stale_classes(codebase_, compiler_->original(), context_.diagnostics);
            warn_of_module_descriptors(codebase_, units_, context_.diagnostics);
            runner_ = make_worker_runner(*pool_, *compiler_, result_.test, request_.end);
        }
        baseline_.reproduce(*runner_, original_variant(result_.files));
        if (has_commands()) baseline_.require_compiled(*runner_, result_.files);
        result_.failure = baseline_.failure();
        if (!baseline_.has_test_frame()) {
            context_.diagnostics.add("no-test-frame", result_.test.text(),
                                     "no line of the test is in its failure's trace, so a result may fail at another");
        }
        if (is_refusal(result_.failure, project_.jvm.runtime())) {
            context_.diagnostics.add("confined-failure", result_.test.text(),
                                     "confinement may be what makes it fail so. If your build shows another failure, "
                                     "add --unconfined");
        }
        progress_.end(counted(compiler_ ? compiler_->original().units.size() : units_.size(), "file"));
    }

    [[nodiscard]] std::vector<Facts> facts() const {
        Evidence evidence{.failure = result_.failure, .heuristic = request_.heuristic};
        if (!has_commands() || baseline_.was_observed()) {
            evidence.ran = pool_->lines_run(first_run_.results);
            evidence.traced = pool_->traced_lines();
        } else {
            context_.diagnostics.add("no-coverage", result_.test.text(),
                                     "it does not fail so without the commands. With no trace of what it runs, the "
                                     "reduction needs more trials");
        }
        return gather_facts(codebase_, units_, evidence);
    }

    void search() {
        progress_.begin("reduce");
        const std::size_t original = lines_in(original_variant(result_.files));
        const std::vector<Facts> known = facts();
        std::vector<bool> sways_test(units_.size());
        Variant best = original_variant(result_.files);
        const auto is_interesting = [&](const Trial& trial, const Variant& variant) {
            if (baseline_.is_repeated_by(trial, result_.files, variant)) {
                best = variant;
                return true;
            }
            for (std::size_t at = 0; at < best.size(); ++at) {
                if (variant[at] != best[at] && changes_outcome(trial, result_.failure)) sways_test[at] = true;
            }
            return false;
        };
        const auto show = [&](const Search& now) {
            progress_.report(fmt::format("{} of {} lines left after {}", lines_in(now.best()), original,
                                         counted(now.effort().trials(), "trial")));
        };
        Search search(result_.files, *runner_, {is_interesting, request_.lanes, request_.end, show});
        try {
            const bool by_chunks = request_.reducer == Reducer::lithium;
            by_chunks ? reduce_by_chunks(search, request_.chunks) : reduce_by_syntax(search, known);
            result_.is_minimal = !by_chunks || request_.chunks.min == 1;
        } catch (const Stopped&) {
            result_.is_minimal = false;
            result_.ending = process::interrupted() ? Ending::interrupt : Ending::time_limit;
        }
        result_.kept = search.best();
        result_.is_only_start_up.clear();
        for (std::size_t at = 0; at < units_.size(); ++at) {
            const bool can_tell = result_.ending == Ending::finished && !known[at].ran.empty();
            result_.is_only_start_up.push_back(can_tell && !sways_test[at] &&
                                               !takes_part(codebase_, units_[at], known[at], result_.kept[at]));
        }
        result_.effort.accepted += search.effort().accepted;
        result_.effort.did_not_compile += search.effort().did_not_compile;
        result_.effort.behaved_differently += search.effort().behaved_differently;
        progress_.end(counted(search.effort().trials(), "trial"));
    }

    /// What a trial leaves in a JVM can make all later ones fail otherwise, which would pass for minimality.
    /// If so, trials are now better isolated.
    bool has_spoilt_jvm() {
        if (has_commands() || result_.ending != Ending::finished) return false;
        for (unsigned lane = 0; lane < pool_->lanes(); ++lane) {
            const Trial again = runner_->run(result_.kept, lane);
            if (again.end != Trial::End::abandoned && !baseline_.is_repeated_by(again, result_.files, result_.kept))
                return runner_->isolate_more();
        }
        return false;
    }

    /// False if the search has to be made again, with trials that are now better isolated.
    bool confirm() {
        progress_.begin("confirm");
        Trial clean = runner_->run_clean(result_.kept);
        // Only the first interrupt stops a run.
        if (clean.end == Trial::End::abandoned) clean = runner_->run_clean(result_.kept);
        const bool confirmed = baseline_.is_repeated_by(clean, result_.files, result_.kept);
        progress_.end(confirmed ? "the same failure" : "another outcome");
        if (confirmed || (result_.ending == Ending::finished && runner_->isolate_more())) return confirmed;
        throw InputError(result_.test.text(),
                         "the result is not confirmed: in a clean run " + baseline_.describe(clean),
                         "The test is flaky, or depends on what earlier runs leave behind. Make it steady, or allow "
                         "more time if that ran out");
    }

    const Request& request_;
    const FailingTest& test_;
    const Project& project_;
    const Codebase& codebase_;
    const Progress& progress_;
    const Context& context_;

    Baseline baseline_;
    std::vector<UnitId> units_;
    std::vector<UnitId> further_;  ///< The next in the ranking.
    Reduction result_;
    std::optional<WorkerPool> pool_;
    worker::TestRun first_run_;
    std::optional<IncrementalCompiler> compiler_;
    std::unique_ptr<TrialRunner> runner_;
};

/// Without confinement, nothing else keeps a candidate from writing over the project's files.
std::unique_ptr<buildtool::ScratchCopy> move_to_a_copy(Path& working_folder, const Path& project_root) {
    std::error_code ignored;
    Path root = std::filesystem::canonical(project_root, ignored);
    if (buildtool::path_below(root, working_folder).empty()) root = std::filesystem::canonical(working_folder, ignored);
    auto copy = std::make_unique<buildtool::ScratchCopy>(root);
    working_folder = (copy->path() / buildtool::path_below(root, working_folder)).lexically_normal();
    return copy;
}

}  // namespace

std::vector<RankedLine> Reduction::kept_ranking() const {
    std::vector<RankedLine> lines;
    for (const RankedLine& line : ranking.lines) {
        const auto file = static_cast<std::size_t>(std::ranges::find(files, line.file, &Listing::path) - files.begin());
        if (file < files.size() && std::ranges::binary_search(kept[file], line.line)) lines.push_back(line);
    }
    return lines;
}

Reduction reduce_failure(const Request& request, const Project& project, archive::Opener& opener,
                         const Progress& progress, const Context& context) {
    progress.begin("read sources and tests");
    const process::TemporaryFolder compiled_tests;
    FailingTest test = find_test(request.test, project, compiled_tests, opener, context);
    std::unique_ptr<buildtool::ScratchCopy> copy;
    if (Path& folder = test.class_path.working_folder;
        project.jvm.runtime().confinement() == nullptr && !folder.empty())
        copy = move_to_a_copy(folder, project.root);
    const Codebase codebase(test, opener, context);
    progress.end(counted(codebase.units().size(), "file"));
    try {
        return Run(request, test, project, codebase, progress, context).run();
    } catch (const Stopped&) {
        throw InputError(test.name.text(), "interrupted before there was a result", "Run the command again");
    }
}

}  // namespace fika::reduce
