#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "fika/features/generate/author.hpp"
#include "fika/features/generate/placement.hpp"
#include "fika/report/json/commands.hpp"
#include "fika/report/text/commands.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/junit/stamp.hpp"
#include "jvm_options.hpp"
#include "named_jars.hpp"
#include "range.hpp"

namespace fika::cli {
namespace {

generate::Shard parse_shard(std::string_view text) {
    if (text.empty()) return {};
    const auto number = [](std::string_view digits) {
        unsigned value = 0;
        return std::from_chars(digits.begin(), digits.end(), value).ptr == digits.end() ? value : 0;
    };
    const unsigned position = number(before_last(text, '/'));
    const unsigned count = number(after_last(text, '/'));
    if (position == 0 || position > count) {
        throw InputError("--shard", fmt::format("`{}` is not one of several jobs", text),
                         "Give 1/3, 2/3 or 3/3 for three");
    }
    return {position - 1, count};
}

std::vector<search::StrategyKind> parse_strategies(const Flag::List& lists) {
    std::vector<search::StrategyKind> chosen;
    for (const std::string& list : lists) {
        for (const std::string_view name : split(list, ',')) {
            const auto is_named = [&](search::StrategyKind kind) { return report::word_for(kind) == trim(name); };
            const auto* const found = std::ranges::find_if(search::all_strategies, is_named);
            if (found == search::all_strategies.end()) {
                throw InputError("--strategy", fmt::format("there is no strategy `{}`", name),
                                 "See --help for their names");
            }
            chosen.push_back(*found);
        }
    }
    sort_unique(chosen);
    return chosen.empty() ? generate::Options().strategies : chosen;
}

class Generate final : public Command {
public:
    Usage usage() override {
        std::vector<Flag> own{
            {"--time-limit", "SECONDS", &time_limit_,
             "Stop after this long, for all modules and their proofs together (default: 60)"},
            {"--write", "", &writes_,
             "Put each test in its module's test folder, if the real build accepts it. That comes after the time "
             "limit"},
            {"--author", "COMMAND", &author_command_,
             "Give this program a prompt for each call that the search misses, and prove the test that it prints"},
            {"--seed", "N", &seed_,
             "Start the random choices from this number. Another gives other tests (default: 1)"},
            {"--strategy", "NAME", &strategies_,
             "Search only this way: random, guided, combinatorial or solver (default: all). Repeatable"},
            {"--shard", "K/N", &shard_, "Do only the Kth of N parts of the work, so that N jobs can share it"},
            {"--interaction-level", "N", &level_,
             "Call each method with all combinations of the types of any N parameters (default: 2)"},
            {"--building-blocks", "FILE", &blocks_,
             "Reuse the ways to make objects in an earlier run's building_blocks.json"},
            {"--differential", "", &is_differential_, "Instead, write tests that assert what the classes do now"},
            {"--class", "NAME", &differential_.classes,
             "With --differential: test only com.foo.Bar, or com.foo.* (default: all). Repeatable"},
            {"--runs", "N", &differential_.runs,
             "With --differential: assert only values that are the same in N JVMs (default: 10)"},
            {"--against", "PATH", &against_,
             "With --differential: exit 1 if this version of the project or a dependency differs. Repeatable"},
        };
        return {"generate",
                "Which JUnit tests would run the untested calls? Write them, and prove them",
                {"generate .", "generate . --write", "generate . --time-limit 300 --shard 1/4 --output-dir target/fika",
                 "generate app.jar --classpath 'lib/*' --jacoco jacoco.exec --seed 7",
                 "generate . --differential --class 'com.foo.*' --against snakeyaml-2.0.jar"},
                options_.flags_with(std::move(own),
                                    {options_.exclusion_flags(), range_.flags(false), tests_.flags(), jvm_.flags()})};
    }

    ExitStatus run() override {
        require_linux();
        generate::Options options{.strategies = parse_strategies(strategies_),
                                  .plan = {.level = level_, .blocks_file = blocks_},
                                  .shard = parse_shard(shard_),
                                  .seed = seed_,
                                  .end = process::Clock::now() + std::chrono::seconds(time_limit_),
                                  .folder = output(is_differential_ ? "differential" : "scenarios")};
        check_flags(options.strategies);
        check_differential_flags(options.strategies);
        check_scenario_flags();
        if (!author_command_.empty()) author_.emplace(author_command_);
        Session& session = session_.emplace(options_, Needs{.coverage = !is_differential_,
                                                            .excludes = true,
                                                            .test_classes = tests_.classes,
                                                            .change = change_of(range_)});
        if (!blocks_.empty()) options.plan.blocks = generate::read_blocks(blocks_, session.context().limits);
        options.on_progress = [&](std::string text) { session.stages().report(std::move(text)); };
        const findings::Findings& findings = session.findings();
        const JvmSetup jvm(session, jvm_);
        const generate::Project project{findings, jvm.modules, session.context()};
        return is_differential_ ? write_differential_tests(session, project, options)
                                : write_scenarios(session, project, options);
    }

private:
    [[nodiscard]] Path output(const char* name) const { return Path(options_.output_dir) / name; }

    void check_flags(const std::vector<search::StrategyKind>& strategies) const {
        constexpr unsigned highest = generate::PlanOptions::highest_level;
        if (time_limit_ == 0) throw InputError("--time-limit", "nothing is found in no time", "Give 1 or more");
        if (level_ == 0 || level_ > highest) {
            throw InputError("--interaction-level", fmt::format("there is no level {}", level_),
                             fmt::format("Give one from 1 to {}", highest));
        }
        if (!blocks_.empty() && std::ranges::count(strategies, search::StrategyKind::combinatorial) == 0) {
            throw InputError("--building-blocks", "only the combinatorial strategy reads them",
                             "Add it to --strategy, or leave the blocks out");
        }
    }

    void check_differential_flags(const std::vector<search::StrategyKind>& strategies) const {
        const bool has_runs = differential_.runs != generate::DifferentialOptions().runs;
        const char* given = !differential_.classes.empty() ? "--class"
                            : !against_.empty()            ? "--against"
                            : has_runs                     ? "--runs"
                                                           : nullptr;
        if (!is_differential_ && given != nullptr)
            throw InputError(given, "it is for differential tests", "Add --differential");
        if (!is_differential_) return;
        if (!range_.from.empty())
            throw InputError("--from", "it chooses call sites, and differential tests are for classes", "Use --class");
        if (differential_.runs == 0)
            throw InputError("--runs", "a value has to be seen again before it is asserted", "Give 1 or more");
        if (strategies == std::vector{search::StrategyKind::solver}) {
            throw InputError("--strategy", "the solver aims at call sites, and differential tests do not",
                             "Add another strategy");
        }
    }

    void check_scenario_flags() const {
        const char* given = writes_ ? "--write" : !author_command_.empty() ? "--author" : nullptr;
        if (is_differential_ && given != nullptr)
            throw InputError(given, "it is for the tests of untested calls", "Leave out --differential");
    }

    void write_plan(Session& session, const std::optional<generate::Plan>& plan) const {
        if (!plan) return;
        const Context& context = session.context();
        JsonFile json(session.create(output("test_plan.json"), report::plan_note(*plan)));
        report::write_plan(json, session.program(), *plan, context.workers);
        const Path blocks = generate::blocks_file_in(options_.output_dir, context.limits);
        session.create(blocks, counted(plan->blocks.size(), "way") + " to make an object")
            .write(blocks_json(plan->blocks));
    }

    /// Returns all the files of the run, for the summary.
    static std::vector<report::Note> with_test_folder(Session& session, const Path& folder, std::size_t classes) {
        std::vector<report::Note> files = session.files();
        if (classes > 0) files.insert(files.begin(), {folder, counted(classes, "test class", "test classes")});
        return files;
    }

    /// Returns the same.
    static std::vector<report::Note> write_tests(Session& session, const generate::Generation& generation,
                                                 const Path& folder) {
        std::vector<report::Note> placed;
        for (const generate::TestFile& file : generation.files) {
            const Path path = file.place.empty() ? folder / file.subfolder / file.path : file.place;
            junit::write_unless_edited(session.outputs(), path, file.text, session.context());
            if (file.place.empty()) continue;
            const auto is_in_it = [&](const generate::Scenario& one) {
                return one.module == file.module && one.path == file.path;
            };
            const auto tests = static_cast<std::size_t>(std::ranges::count_if(generation.scenarios, is_in_it));
            placed.push_back({path.lexically_proximate(resolved(".")), counted(tests, "test")});
        }
        std::vector<report::Note> files = with_test_folder(session, folder, generation.files.size() - placed.size());
        files.insert(files.begin(), placed.begin(), placed.end());
        return files;
    }

    generate::Generation find_scenarios(Session& session, const generate::Project& project,
                                        const generate::Options& options) const {
        const excerpts::Records* records = author_ ? &session.records() : nullptr;
        generate::Options of_search = options;
        // The search would use any time that it gets.
        if (author_) of_search.end -= (options.end - process::Clock::now()) / 2;
        session.stages().begin("search");
        generate::Generation generation = generate_scenarios(project, of_search);
        session.stages().end(counted(generation.runs, "run"));
        if (!author_) return generation;

        session.stages().begin("ask the author");
        const auto explain = [&](const generate::SiteResult& result) {
            return report::miss_sentence(project.findings.program, result);
        };
        add_authored_tests(generation, project, options, {*author_, *records, explain});
        session.stages().end(counted(generation.prompts, "prompt"));
        return generation;
    }

    ExitStatus write_scenarios(Session& session, const generate::Project& project, generate::Options options) const {
        // These come first, so that a folder which cannot be written costs no search.
        OutputFile& results = session.create(output("generation.json"), "the result for each call");
        std::optional<generate::Placement> placement;
        if (writes_) {
            const generate::Placement& places =
                placement.emplace(session.inputs().builds, session.program(), session.context());
            options.test_folder = [&places](program::ModuleId module) { return places.test_folder(module); };
            options.test_suffix = [&places](program::ModuleId module) { return places.test_suffix(module); };
        }
        generate::Generation generation = find_scenarios(session, project, options);
        std::string why_not_placed;
        if (placement) {
            session.stages().begin("run the build");
            why_not_placed = placement->judge(generation, project.findings, options);
            session.stages().end(counted(generation.files.size(), "test class", "test classes"));
        }

        // The command that merges shards names the folder of each, so an empty one must exist too.
        if (std::error_code ignored; !shard_.empty() && !writes_)
            std::filesystem::create_directories(options.folder, ignored);
        write_plan(session, generation.plan);
        const std::vector<report::Note> files = write_tests(session, generation, options.folder);
        const report::GenerationReport report{project.findings,
                                              options,
                                              generation,
                                              time_limit_,
                                              shard_,
                                              author_ ? author_->name() : "",
                                              resolved(options_.output_dir)};
        const std::string json = generation_json(report, session.context().diagnostics.sorted());
        results.write(json);
        session.finish(options_.wants_json() ? json
                                             : generation_text(report, files, style_for(stdout), options_.verbose));
        if (generation.stop == generate::Stop::interrupt)
            fail_as_interrupted("generate", "What was proven until then is written");
        if (!why_not_placed.empty()) {
            throw InputError(
                "--write", why_not_placed,
                fmt::format("Mend that and run again, or copy the tests from {}", options.folder.native()));
        }
        return ExitStatus::done;
    }

    ExitStatus write_differential_tests(Session& session, const generate::Project& project,
                                        const generate::Options& options) {
        const std::vector<Path> paths = named_jars(session, against_, false);
        for (std::size_t at = 0; at < paths.size(); ++at) {
            Inputs version =
                open_inputs({.inputs = {paths[at]}, .jdk = options_.jdk}, session.opener(), session.context());
            differential_.against.push_back({against_[at], std::move(version.program)});
        }
        OutputFile& results = session.create(output("differential.json"),
                                             against_.empty() ? "the tests of each class" : "every difference");
        session.stages().begin("write tests");
        const generate::Suite suite = generate_differential(project, options, differential_);
        session.stages().end(counted(suite.runs, "run"));
        // One shard of several may have nothing to compare.
        const bool must_compare = !against_.empty() && options.shard.count == 1;
        if (suite.files.empty() && must_compare) {
            throw InputError(
                "--against", "no test could be written, so nothing was compared",
                "Check that the classes have public methods and that the class path is whole, or raise --time-limit");
        }

        write_plan(session, suite.plan);
        for (const generate::SuiteFile& file : suite.files)
            junit::write_unless_edited(session.outputs(), options.folder / file.path, file.text, session.context());
        const std::vector<report::Note> files = with_test_folder(session, options.folder, suite.files.size());
        const report::DifferentialReport report{session.program(), options, differential_, suite,
                                                options.shard.count > 1 ? shard_ : ""};
        const std::string json = differential_json(report, session.context().diagnostics.sorted());
        results.write(json);
        const std::vector<Gap> gaps =
            against_.empty() ? std::vector<Gap>() : session.gaps().could_change(gaps::Claim::reach);
        session.finish(options_.wants_json() ? json
                                             : differential_text(report, files, style_for(stdout), options_.verbose));
        if (suite.stop == generate::Stop::interrupt)
            fail_as_interrupted("generate", "The tests found until then are checked and written");
        if (!suite.differences.empty()) return ExitStatus::gate_failed;
        if (!suite.uncompared.empty()) {
            throw InputError("--against",
                             fmt::format("the time was up before a test of {} was compared",
                                         counted(suite.uncompared.size(), "module")),
                             "Raise --time-limit, or narrow the run with --class or --shard");
        }
        if (suite.compared_files == 0 && must_compare) {
            throw InputError("--against", "no test is for a module that uses it, so nothing was compared",
                             "Give --class a class of such a module that has public methods");
        }
        if (!gaps.empty())
            throw InputError(gaps.front().location, gaps.front().cause + ", so not all was compared",
                             gaps.front().remedy);
        return ExitStatus::done;
    }

    InputOptions options_;
    RangeOptions range_;
    TestOptions tests_;
    JvmOptions jvm_;
    unsigned time_limit_ = 60;
    bool writes_ = false;
    std::string author_command_;
    std::optional<generate::Author> author_;
    unsigned seed_ = 1;
    Flag::List strategies_;
    std::string shard_;
    unsigned level_ = generate::PlanOptions().level;
    std::string blocks_;
    bool is_differential_ = false;
    generate::DifferentialOptions differential_;
    Flag::List against_;
    std::optional<Session> session_;
};

}  // namespace

std::unique_ptr<Command> make_generate() { return std::make_unique<Generate>(); }

}  // namespace fika::cli
