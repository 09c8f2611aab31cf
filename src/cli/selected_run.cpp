#include "selected_run.hpp"

#include <algorithm>
#include <set>

#include "fika/report/display/selection.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::cli {
namespace {

using select::Layout;

struct Batch {
    const Layout::Module* module;
    std::vector<worker::TestSelector> selectors;
};

std::vector<Batch> batches_of(const program::Program& program, const select::Selection& selection,
                              const Layout& layout) {
    std::vector<Batch> batches;
    const auto add = [&](const Layout::Module* module, worker::TestSelector selector) {
        auto batch = std::ranges::find(batches, module, &Batch::module);
        if (batch == batches.end()) batch = batches.insert(batch, {module});
        batch->selectors.push_back(std::move(selector));
    };
    const auto add_class = [&](const program::Class& type, std::string_view method,
                               std::span<const program::Class* const> companions = {}) {
        worker::TestSelector selector{report::runner_name(type), std::string(method)};
        for (const program::Class* companion : companions)
            selector.companions.push_back(report::runner_name(*companion));
        add(layout.module_of(program[type.artifact()]), std::move(selector));
    };
    std::set<const program::Class*> whole;
    bool needs_runners = false;
    for (const select::Test& test : selection.tests()) {
        if (test.type != nullptr) {
            const bool runs_already = whole.contains(test.type->enclosing);
            if (test.method == nullptr || runs_already) whole.insert(test.type->type);
            if (!runs_already)
                add_class(*test.type->type, test.method != nullptr ? test.method->name() : "", test.type->companions);
        } else if (selection.suite->runners.empty() && !test.scenario->resource.empty()) {
            add(layout.module_of(test.scenario->path),
                {.resource = test.scenario->resource, .line = test.scenario->line});
        } else {
            needs_runners = true;
        }
    }
    // A runner knows the glue, the tags and the plugins. It runs all its scenarios.
    for (const program::Class* runner : selection.suite->runners) {
        if (needs_runners && !whole.contains(runner)) add_class(*runner, {});
    }
    return batches;
}

/// As in its build, a module sees the classes and resources of the modules that it uses, after its own.
worker::ClassPath class_path_of(const Layout::Module* module, worker::ClassPath all, const Inputs& inputs) {
    if (module == nullptr) return all;
    for (const workspace::Build& build : inputs.builds) {
        for (const Layout::Module& other : build.modules) {
            if (&other == module || !module->uses || std::ranges::count(*module->uses, other.folder) > 0) continue;
            for (const Path& path : other.classes) std::erase(all.project, path);
            for (const Path& path : other.test_classes) std::erase(all.tests, path);
        }
    }
    const auto put_first = [](std::vector<Path>& paths, const std::vector<Path>& own) {
        std::stable_partition(paths.begin(), paths.end(),
                              [&](const Path& path) { return std::ranges::count(own, path) > 0; });
    };
    put_first(all.tests, module->test_classes);
    put_first(all.project, module->classes);
    all.working_folder = module->folder;
    return all;
}

}  // namespace

worker::TestRun run_selection(Session& session, const JvmOptions& options, const TestInputs& tests,
                              const select::Selection& selection, const Layout& layout) {
    worker::TestRun all;
    const std::vector<Batch> batches = batches_of(session.program(), selection, layout);
    if (batches.empty()) {
        if (selection.tests().empty()) return all;
        throw InputError(selection.tests().front().scenario->path, "it is not on the class path, and no class runs it",
                         "Add a runner class for Cucumber, or pass `--filter junit` to the JUnit console");
    }
    session.stages().begin("run tests");
    JvmSetup setup(session, options, tests);
    if (setup.class_path.working_folder.empty()) setup.class_path.working_folder = std::filesystem::current_path();
    for (const Path& path : setup.class_path.tests) std::erase(setup.class_path.project, path);

    worker::TestRunOptions run_options;
    // A build tool sets no limit. This one only ends a test that would hang for ever.
    run_options.deadline = {std::chrono::hours(1), std::chrono::hours(1)};
    for (const Batch& batch : batches) {
        const worker::Environment environment(setup.runtime,
                                              class_path_of(batch.module, setup.class_path, session.inputs()));
        worker::Worker worker(environment);
        worker::TestRun run = run_tests(worker, batch.selectors, run_options);
        if (!run.complete) throw InputError("--run", "it was interrupted before all tests had run", "Run it again");
        std::ranges::move(run.results, std::back_inserter(all.results));
    }
    std::erase_if(all.results, [&](const worker::TestResult& result) {
        const auto was_a_guess = [&](const select::TestClass& test) {
            return !test.is_certain && report::runner_name(*test.type) == result.type;
        };
        if (result.status != worker::TestStatus::missing || std::ranges::none_of(selection.suite->classes, was_a_guess))
            return false;
        session.context().diagnostics.add("not-a-test", result.type,
                                          "it is named like a test, but no framework on the class path runs it");
        return true;
    });
    session.stages().end(counted(all.results.size(), "test"));
    return all;
}

}  // namespace fika::cli
