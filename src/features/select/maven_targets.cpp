#include <algorithm>
#include <map>

#include "class_facts.hpp"
#include "fika/features/select/targets.hpp"
#include "words.hpp"

namespace fika::select {
namespace {

using workspace::TestTask;
using Filter = MavenTargets::Plugin::Filter;

/// Decides how one plugin is filtered. A list of classes overrides the POM, so it is used only where all executions and
/// profiles agree on each class that it would match.
class PluginPlanner {
public:
    PluginPlanner(const Selection& selection, const program::Program& program, const workspace::TestTasks& tasks,
                  TestTask::Runner runner)
        : selection_(selection), suite_(*selection.suite), by_module_(program.module_count()) {
        static const TestTask without_pom;
        for (std::size_t at = 0; at < program.module_count(); ++at) {
            const auto found = tasks.find(program[program::ModuleId(at)].folder);
            const auto is_gradle = [](const TestTask& task) { return task.runner == TestTask::Runner::gradle; };
            if (found == tasks.end() || std::ranges::any_of(found->second, is_gradle)) {
                if (runner == without_pom.runner) by_module_[at].push_back(&without_pom);
                continue;
            }
            for (const TestTask& task : found->second) {
                if (task.runner == runner) by_module_[at].push_back(&task);
            }
            if (std::ranges::any_of(by_module_[at], &TestTask::is_bound))
                std::erase_if(by_module_[at], [](const TestTask* task) { return !task->is_bound; });
        }
        for (const TestClass& test : suite_.classes)
            by_simple_name_[after_last(test.type->name(), '/')].push_back(test.type);
        for (const program::Class* type : suite_.runners)
            by_simple_name_[after_last(type->name(), '/')].push_back(type);
    }

    [[nodiscard]] std::span<const TestTask* const> tasks_of(const program::Class& type) const {
        return by_module_[type.module().index()];
    }

    template <typename Test>
    [[nodiscard]] bool any_task(const Test& test) const {
        return std::ranges::any_of(by_module_, [&](const auto& tasks) {
            return std::ranges::any_of(tasks, [&](const TestTask* task) { return test(*task); });
        });
    }

    [[nodiscard]] bool runs(const TestTask& task, const program::Class& type) const {
        return task.choice.runs(type.name()) || task.choice.runs(suite_.entry_of(type).name());
    }

    /// One class for each task that would fail without any.
    [[nodiscard]] std::vector<const program::Class*> fillers(const std::vector<Targets::Class>& targets) const {
        std::vector<const program::Class*> classes;
        for (std::size_t at = 0; at < by_module_.size(); ++at) {
            for (const TestTask* task : by_module_[at]) {
                const auto is_its = [&](const program::Class* type) {
                    return type->module().index() == at && task->choice.runs(type->name());
                };
                if (!task->choice.needs_a_test || std::ranges::any_of(targets, is_its, &Targets::Class::type)) continue;
                const auto first = std::ranges::find_if(suite_.classes, is_its, &TestClass::type);
                if (first != suite_.classes.end()) classes.push_back(first->type);
            }
        }
        return classes;
    }

    [[nodiscard]] MavenTargets::Plugin plan(const std::vector<Targets::Class>& targets) const {
        const auto is_run = [&](const TestClass& test) {
            return std::ranges::any_of(tasks_of(*test.type),
                                       [&](const TestTask* task) { return runs(*task, *test.type); });
        };
        const bool is_used = any_task(std::mem_fn(&TestTask::is_bound)) || std::ranges::any_of(suite_.classes, is_run);
        // Tests from another module's jar depend on the module that runs them, too.
        if (!is_used || any_task([](const TestTask& task) { return task.choice.scans_dependencies; })) return {};
        if (std::optional<std::vector<Targets::Class>> classes = list(targets))
            return {Filter::listed, std::move(*classes)};
        const bool refuses = any_task([](const TestTask& task) { return !task.choice.takes_excludes; });
        return {refuses ? Filter::none : Filter::excludes};
    }

private:
    /// The classes that its name matches as a pattern: its namesakes, and those that have more packages in front.
    [[nodiscard]] std::vector<const program::Class*> matches_of(const program::Class& type) const {
        std::vector<const program::Class*> matches{&type};
        if (const auto found = by_simple_name_.find(after_last(type.name(), '/')); found != by_simple_name_.end()) {
            std::ranges::copy_if(found->second, std::back_inserter(matches), [&](const program::Class* other) {
                return ends_with_path(other->name(), type.name());
            });
        }
        return matches;
    }

    /// Whether it runs tests that a filter may see under the name of another class.
    [[nodiscard]] bool has_other_names(const Targets::Class& target) const {
        const TestClass* test = suite_.find(*target.type);
        const auto is_inherited = [&](const program::Method* method) { return method->owner != target.type; };
        return test != nullptr &&
               (!test->is_divisible || !test->companions.empty() || std::ranges::any_of(test->methods, is_inherited));
    }

    [[nodiscard]] std::optional<std::vector<Targets::Class>> list(const std::vector<Targets::Class>& targets) const {
        if (!selection_.incomplete.empty() || any_task([](const TestTask& task) { return !task.choice.is_known; }))
            return std::nullopt;
        std::vector<Targets::Class> listed;
        bool filters_methods = true;
        for (const Targets::Class& target : targets) {
            std::set<bool> verdicts;
            const TestClass* test = suite_.find(*target.type);
            for (const program::Class* type : matches_of(*target.type)) {
                for (const TestTask* task : tasks_of(*type)) {
                    verdicts.insert(runs(*task, *type));
                    filters_methods = filters_methods && task->choice.filters_methods;
                    if (task->choice.filters_indirectly && test != nullptr && !test->is_divisible && runs(*task, *type))
                        return std::nullopt;
                }
            }
            if (!verdicts.contains(true)) continue;
            if (verdicts.contains(false) || !is_plain_name(target.type->name())) return std::nullopt;
            listed.push_back(target);
            filters_methods = filters_methods && !has_other_names(target);
        }
        // One method in the list makes Surefire hold every test's own class and method against it.
        for (Targets::Class& target : listed) {
            if (!filters_methods) target.methods.clear();
        }
        return listed;
    }

    const Selection& selection_;
    const Suite& suite_;
    std::vector<std::vector<const TestTask*>> by_module_;
    std::map<std::string_view, std::vector<const program::Class*>> by_simple_name_;
};

/// The nested classes that no task runs, and that some task leaves out only by its usual exclude.
std::set<std::string_view> unrun_nested_classes(std::span<const PluginPlanner> planners, const Suite& suite) {
    std::set<std::string_view> unrun;
    std::set<std::string_view> run;
    for (const TestClass& test : suite.classes) {
        if (!contains(test.type->name(), "$")) continue;
        for (const PluginPlanner& planner : planners) {
            for (const TestTask* task : planner.tasks_of(*test.type)) {
                const bool may_run = task->choice.runs(test.type->name()) || !task->choice.is_known;
                (may_run ? run : unrun).insert(test.type->name());
            }
        }
    }
    std::erase_if(unrun, [&](std::string_view name) { return run.contains(name); });
    return unrun;
}

}  // namespace

MavenTargets maven_targets_of(const Targets& targets, const Selection& selection, const program::Program& program,
                              const workspace::TestTasks& tasks) {
    const PluginPlanner planners[] = {{selection, program, tasks, TestTask::Runner::surefire},
                                      {selection, program, tasks, TestTask::Runner::failsafe}};
    MavenTargets maven{.unaffected = targets.unaffected};
    std::vector<Targets::Class> classes = targets.classes;
    bool may_run_nested = false;
    for (const PluginPlanner& planner : planners) {
        for (const program::Class* filler : planner.fillers(classes)) {
            if (std::ranges::count(classes, filler, &Targets::Class::type) == 0) classes.push_back({filler});
            maven.unaffected.erase(top_level_name(*filler));
            maven.needs_a_test = true;
        }
        may_run_nested |= planner.any_task(
            [](const TestTask& task) { return task.choice.has_own_excludes || !task.choice.is_known; });
        maven.runs_others |= planner.any_task([](const TestTask& task) { return task.choice.scans_dependencies; });
    }
    if (may_run_nested) maven.nested = unrun_nested_classes(planners, *selection.suite);
    if (maven.runs_others) maven.unaffected.clear();
    maven.surefire = planners[0].plan(classes);
    maven.failsafe = planners[1].plan(classes);
    return maven;
}

}  // namespace fika::select
