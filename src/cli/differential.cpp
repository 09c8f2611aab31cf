#include "differential.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/report/json/differential.hpp"
#include "fika/report/text/differential.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/junit/stamp.hpp"
#include "plan_flags.hpp"
#include "second_version.hpp"

namespace fika::cli {

std::vector<Flag> DifferentialMode::flags() {
    return {
        {"--differential", "", &is_on_, "Write tests that assert what classes do now, in place of scenarios"},
        {"--class", "NAME", &classes_, "With --differential: com.foo.Bar or com.foo.* (default: all). Repeatable"},
        {"--runs", "N", &runs_, "With --differential: assert only what holds in N JVMs (default: 10)"},
        {"--against", "PATH", &against_,
         "With --differential: exit 1 if this version of the project or a dependency differs. Repeatable"},
    };
}

bool DifferentialMode::is_chosen(const RangeOptions& range) const {
    const char* given = !classes_.empty()                   ? "--class"
                        : !against_.empty()                 ? "--against"
                        : runs_ != DifferentialMode().runs_ ? "--runs"
                                                            : nullptr;
    if (!is_on_ && given != nullptr) throw InputError(given, "it is for differential tests", "Add --differential");
    if (is_on_ && !range.from.empty()) {
        throw InputError("--from", "it chooses call sites, and differential tests are for classes", "Use --class");
    }
    if (runs_ == 0) throw InputError("--runs", "a value has to be seen again before it is asserted", "Give 1 or more");
    return is_on_;
}

std::vector<const program::Class*> DifferentialMode::chosen_classes(const program::Program& program) const {
    std::vector<const program::Class*> classes;
    for (const std::string& pattern : classes_.empty() ? Flag::List{"*"} : classes_) {
        const std::vector<const program::Class*> matching = generate::classes_matching(program, pattern);
        if (matching.empty()) {
            throw InputError("--class", fmt::format("`{}` matches no top-level class of the project", pattern),
                             "Give its full name, like com.foo.Bar, or the start of one, like 'com.foo.*'");
        }
        classes.insert(classes.end(), matching.begin(), matching.end());
    }
    std::ranges::sort(classes, {}, &program::Class::id);
    classes.erase(std::unique(classes.begin(), classes.end()), classes.end());
    return classes;
}

ExitStatus DifferentialMode::run(Job job) const {
    Session& session = job.session;
    const Context& context = session.context();
    const Path output = job.inputs.output_dir;
    const Path folder = output / "differential";
    if (job.options.strategies == std::vector{search::StrategyKind::solver}) {
        throw InputError("--strategy", "the solver aims at call sites, and differential tests do not",
                         "Add another strategy");
    }
    generate::DifferentialOptions differential{
        .classes = generate::shard_of(chosen_classes(session.program()), job.shard_index, job.shard_count),
        .runs = runs_,
        .on_progress = [&](std::string text) { session.stages().report(std::move(text)); }};
    if (!against_.empty()) differential.against = second_version(session, job.inputs, job.jvm, against_);
    job.options.is_taken = [&](const std::string& path) { return junit::is_users_own(folder / path, context.limits); };
    // Now, so that a folder which cannot be written costs no search.
    OutputFile& results =
        session.create(output / "differential.json", against_.empty() ? "the tests of each class" : "every difference");

    session.stages().begin("write tests");
    const generate::Suite suite = generate_differential(job.subject, job.options, differential);
    session.stages().end(counted(suite.runs, "run"));
    if (suite.files.empty() && !against_.empty() && job.shard_count == 1) {
        throw InputError(
            "--against", "no test could be written, so nothing was compared",
            "Check that the classes have public methods and that the class path is whole, or raise --time-limit");
    }

    if (suite.plan) write_plan_files(session, *suite.plan, output);
    std::vector<report::Note> files = session.files();
    if (!suite.files.empty())
        files.insert(files.begin(), {folder, counted(suite.files.size(), "test class", "test classes")});
    for (const generate::SuiteFile& file : suite.files)
        junit::write_unless_edited(folder / file.path, file.text, context);
    const report::DifferentialReport report{
        session.program(), job.options,
        differential,      suite,
        against_,          job.shard_count > 1 ? fmt::format("{}/{}", job.shard_index + 1, job.shard_count) : ""};
    const std::string json = differential_json(report, context.diagnostics.sorted());
    results.write(json);
    session.finish(job.inputs.wants_json() ? json
                                           : differential_text(report, files, style_for(stdout), job.inputs.verbose));
    if (suite.stop == generate::Stop::interrupt)
        fail_as_interrupted("generate", "The tests found until then are checked and written");
    return suite.differences.empty() ? ExitStatus::done : ExitStatus::gate_failed;
}

}  // namespace fika::cli
