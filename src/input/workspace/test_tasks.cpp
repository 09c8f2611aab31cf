#include "fika/input/workspace/test_tasks.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"
#include "paths.hpp"
#include "surefire.hpp"

namespace fika::workspace {
namespace {

/// What the init script writes.
constexpr const char* gradle_tasks_file = "build/fika-tests.json";
constexpr std::string_view jvm_settings_words[] = {"systemPropert", "jvmArg", "environment", "workingDir"};

/// The checkout may have moved since.
std::string moved_text(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = text.find(from); !from.empty() && at != std::string::npos;
         at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

TestTask gradle_task(const nlohmann::json& described, const std::string& old_folder, const Module& module) {
    const auto here = [&](const nlohmann::json& text) {
        return moved_text(text.get<std::string>(), old_folder, module.folder);
    };
    TestTask task{.runner = TestTask::Runner::gradle, .jvm = {here(described.at("workingFolder")), {}}};
    for (const auto& folder : described.at("classes")) task.classes.push_back(resolved(here(folder)));
    for (const auto& element : described.at("classPath")) task.jvm.class_path.push_back(resolved(here(element)));
    task.choice.includes = described.at("includes").get<std::vector<std::string>>();
    task.choice.excludes = described.at("excludes").get<std::vector<std::string>>();
    // Gradle's other patterns start at the top of the folder, and Surefire's anywhere.
    std::erase_if(task.choice.excludes, [](const std::string& pattern) { return !pattern.starts_with("**/"); });
    for (const auto& argument : described.at("arguments")) task.jvm.arguments.push_back(here(argument));
    for (const auto& variable : described.at("variables").items())
        task.jvm.variables[variable.key()] = here(variable.value());
    return task;
}

bool scripts_set_up_jvm(const Build& build, const Module& module, const Limits& limits) {
    for (const Path& folder : {module.folder, build.root}) {
        for (const char* name : {"build.gradle", "build.gradle.kts"}) {
            if (!is_file(folder / name)) continue;
            const Buffer script = read_file(folder / name, limits.source_size);
            const auto is_in_script = [&](std::string_view word) { return contains(script.view(), word); };
            if (std::ranges::any_of(jvm_settings_words, is_in_script)) return true;
        }
    }
    return is_folder(build.root / "buildSrc") || is_folder(build.root / "build-logic");
}

std::vector<TestTask> gradle_tasks(const Build& build, const Module& module, const Limits& limits) {
    TestTask usual{.runner = TestTask::Runner::gradle, .classes = module.test_classes, .jvm = {module.folder}};
    const Path file = module.folder / gradle_tasks_file;
    if (!is_file(file)) {
        if (scripts_set_up_jvm(build, module, limits))
            usual.jvm.unknown = "its scripts may set up the tests' JVM, which only the init script can tell";
        return {usual};
    }
    try {
        const auto described = nlohmann::json::parse(read_file(file, limits.source_size).view());
        std::vector<TestTask> tasks;
        for (const auto& task : described.at("tasks").get_ref<const nlohmann::json::array_t&>())
            tasks.push_back(gradle_task(task, described.at("project"), module));
        // Other tasks may run the same classes.
        const auto& listed = described.at("tasks");
        for (std::size_t at = 0; at < tasks.size(); ++at) {
            if (listed[at].at("name") == "test") std::swap(tasks[at], tasks.front());
        }
        return tasks;
    } catch (const nlohmann::json::exception&) {
        usual.jvm.unknown = std::string(gradle_tasks_file) + " does not describe its Test tasks";
        return {usual};
    }
}

}  // namespace

TestTasks find_test_tasks(const std::vector<Build>& builds, int java_release, const Context& context) {
    TestTasks tasks;
    for (const Build& build : builds) {
        const auto has_config = [](const Path& folder) { return is_folder(folder / ".mvn"); };
        const Path top = nearest_folder(build.root, has_config).value_or(build.root);
        const MavenRun run{command_line_properties(top, context.limits), user_properties(top, context.limits),
                           java_release, context.limits};
        const LocalStores stores(top, context.limits);
        PomReader reader(run.overrides, stores, context.limits);
        for (const Module& module : build.modules) {
            const Path pom = module.folder / "pom.xml";
            if (build.tool == BuildTool::maven && is_file(pom)) {
                tasks[module.folder] = surefire_tasks(reader.model_of(pom), module, run);
            } else {
                tasks[module.folder] = gradle_tasks(build, module, context.limits);
            }
        }
    }
    return tasks;
}

}  // namespace fika::workspace
