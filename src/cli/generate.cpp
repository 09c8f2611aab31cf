#include "fika/features/generate/generate.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "differential.hpp"
#include "fika/report/json/generation.hpp"
#include "fika/report/text/generation.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/junit/stamp.hpp"
#include "jvm_options.hpp"
#include "plan_flags.hpp"
#include "range.hpp"
#include "site_solver.hpp"

namespace fika::cli {
namespace {

/// `--shard K/N`, counting from 0.
struct Shard {
    unsigned index = 0;
    unsigned count = 1;
};

Shard parse_shard(std::string_view text) {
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

search::Subject subject_of(Session& session, const JvmSetup& jvm, const TestInputs& tests) {
    search::Subject subject{.findings = session.findings(),
                            .runtime = jvm.runtime,
                            .class_path = jvm.class_path,
                            .junit = junit_version_of(session.program()),
                            .jdk_release = session.inputs().program.jdk->release,
                            .context = session.context()};
    for (const Path& path : tests.classes) subject.tests.push_back({session.opener().open(path), {}});
    return subject;
}

class Generate final : public Command {
public:
    Usage usage() override {
        std::vector<Flag> own{
            {"--time-limit", "SECONDS", &time_limit_, "For the whole run, proofs included (default: 60)"},
            {"--seed", "N", &seed_, "Of the random choices (default: 1)"},
            {"--strategy", "NAME", &strategies_, "random, guided, combinatorial or solver (default: all). Repeatable"},
            {"--shard", "K/N", &shard_, "Take only the Kth of N parts of the sites"},
        };
        return {"generate",
                "Which JUnit tests would run the untested calls? Write them, and prove them",
                {"generate .", "generate . --time-limit 300 --shard 1/4 --output-dir target/fika",
                 "generate app.jar --classpath 'lib/*' --jacoco jacoco.exec --seed 7",
                 "generate . --differential --class 'com.foo.*' --against snakeyaml-2.0.jar"},
                options_.flags_with(std::move(own), {range_.flags(false), plan_.flags(), differential_.flags(),
                                                     tests_.flags(), jvm_.flags()})};
    }

    ExitStatus run() override {
        if (time_limit_ == 0) throw InputError("--time-limit", "nothing is found in no time", "Give 1 or more");
        generate::Options options{.strategies = parse_strategies(strategies_),
                                  .seed = seed_,
                                  .end = process::Clock::now() + std::chrono::seconds(time_limit_)};
        if (!plan_.blocks.empty() && std::ranges::count(options.strategies, search::StrategyKind::combinatorial) == 0) {
            throw InputError("--building-blocks", "only the combinatorial strategy reads them",
                             "Add it to --strategy, or leave the blocks out");
        }
        const Shard shard = parse_shard(shard_);
        Session& session = session_.emplace(
            options_, Needs{.coverage = !differential_.is_chosen(range_), .change = change_of(range_)});
        options.plan = plan_.options(session.context());
        const findings::Findings& findings = session.findings();
        const TestInputs tests = find_tests(tests_, session.inputs());
        const JvmSetup jvm(session, jvm_, tests);
        if (differential_.is_chosen(range_)) {
            return differential_.run(
                {session, options_, jvm, subject_of(session, jvm, tests), options, shard.index, shard.count});
        }
        SiteSolver solving(session, jvm);
        if (std::ranges::count(options.strategies, search::StrategyKind::solver) > 0) options.solver = solving.solver();
        const Path folder = Path(options_.output_dir) / "scenarios";
        // Now, so that a folder which cannot be written costs no search.
        OutputFile& results = session.create(Path(options_.output_dir) / "generation.json", "the result for each call");

        options.sites = generate::shard_of(findings, wanted_sites(findings), shard.index, shard.count);
        options.is_taken = [&](const std::string& path) {
            return junit::is_users_own(folder / path, session.context().limits);
        };
        options.on_progress = [&](const generate::Progress& progress) {
            session.stages().report(
                fmt::format("{} of {} proven, {}", progress.proven, progress.wanted, counted(progress.runs, "run")));
        };
        session.stages().begin("search");
        const generate::Generation generation = generate_scenarios(subject_of(session, jvm, tests), options);
        session.stages().end(counted(generation.runs, "run"));

        if (generation.plan) write_plan_files(session, *generation.plan, options_.output_dir);
        std::vector<report::Note> files = session.files();
        if (!generation.scenarios.empty())
            files.insert(files.begin(), {folder, counted(generation.scenarios.size(), "test class", "test classes")});
        // A merge names the folder of every shard.
        if (std::error_code ignored; !shard_.empty()) std::filesystem::create_directories(folder, ignored);
        for (const generate::Scenario& scenario : generation.scenarios) {
            junit::write_unless_edited(folder / scenario.path, scenario.text, session.context());
        }
        const report::GenerationReport report{findings, options, generation, time_limit_, shard_};
        const std::string json = generation_json(report, session.context().diagnostics.sorted());
        results.write(json);
        session.finish(options_.wants_json() ? json
                                             : generation_text(report, files, style_for(stdout), options_.verbose));
        if (generation.stop == generate::Stop::interrupt)
            fail_as_interrupted("generate", "What was proven until then is written");
        return ExitStatus::done;
    }

private:
    static std::vector<reach::SiteId> wanted_sites(const findings::Findings& findings) {
        std::vector<reach::SiteId> sites;
        for (std::size_t at = 0; at < findings.sites.size(); ++at) {
            if (!findings.sites[reach::SiteId(at)].is_covered()) sites.emplace_back(at);
        }
        return sites;
    }

    InputOptions options_;
    RangeOptions range_;
    TestOptions tests_;
    JvmOptions jvm_;
    PlanFlags plan_;
    DifferentialMode differential_;
    unsigned time_limit_ = 60;
    unsigned seed_ = 1;
    Flag::List strategies_;
    std::string shard_;
    std::optional<Session> session_;
};

}  // namespace

std::unique_ptr<Command> make_generate() { return std::make_unique<Generate>(); }

}  // namespace fika::cli
