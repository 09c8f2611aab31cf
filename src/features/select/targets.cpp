#include "fika/features/select/targets.hpp"

#include <algorithm>
#include <map>

#include "class_facts.hpp"
#include "words.hpp"

namespace fika::select {
namespace {

/// Gradle also knows a nested test under the names of the classes around it. So a name is spared in all of those, and
/// only if no selected test of the same top-level class has it.
std::vector<Targets::Class> spared_by(const Targets& targets, const Suite& suite) {
    std::map<std::string_view, const Targets::Class*> by_name;
    for (const Targets::Class& target : targets.classes) by_name[target.type->name()] = &target;
    std::set<std::pair<std::string_view, std::string_view>> selected;
    for (const TestClass& test : suite.classes) {
        const auto target = by_name.find(test.type->name());
        if (target == by_name.end()) continue;
        if (!test.is_divisible) return {};
        for (const program::Method* method : target->second->methods.empty() ? test.methods : target->second->methods)
            selected.emplace(top_level_name(*test.type), method->name());
    }
    std::vector<Targets::Class> spared;
    for (const TestClass& test : suite.classes) {
        const std::string_view top = top_level_name(*test.type);
        if (targets.unaffected.contains(top)) continue;
        std::vector<const program::Method*> rest = test.methods;
        std::erase_if(rest, [&](const program::Method* one) { return selected.contains({top, one->name()}); });
        for (const TestClass* around = &test; around != nullptr && !rest.empty();
             around = around->enclosing != nullptr ? suite.find(*around->enclosing) : nullptr)
            spared.push_back({around->type, rest});
    }
    return spared;
}

std::vector<Path> known_folders(const Selection& selection, const program::Program& program, const Path& repository) {
    std::vector<Path> folders;
    for (std::size_t at = 0; at < program.module_count(); ++at) {
        if (selection.incomplete.contains(program::ModuleId(at))) continue;
        const program::Module& module = program[program::ModuleId(at)];
        for (const program::ArtifactId id : module.test_classes)
            folders.push_back(resolved(program[id].root.container->location()).lexically_relative(repository));
    }
    return folders;
}

}  // namespace

bool is_plain_name(std::string_view name) {
    return std::ranges::all_of(name, [](char byte) { return is_name_byte(byte) || byte == '/'; });
}

int release_of_jdk(const program::Program& program) {
    constexpr int format_of_release_0 = 44;
    const program::Class* object = program.find("java/lang/Object");
    return object != nullptr ? object->file().major_version - format_of_release_0 : 0;
}

Targets targets_of(const Selection& selection, const program::Program& program, const Path& repository) {
    const Suite& suite = *selection.suite;
    Targets targets{.known_folders = known_folders(selection, program, repository)};
    std::set<std::string_view> listed;
    const auto add = [&](const program::Class* type, bool only_runs_scenarios = false) {
        if (listed.insert(type->name()).second) targets.classes.push_back({type, {}, only_runs_scenarios});
    };
    std::map<std::string_view, unsigned> classes_named;
    for (const TestClass& test : suite.classes) ++classes_named[test.type->name()];
    const std::vector<Test> tests = selection.tests();
    for (const Test& test : tests) {
        if (test.scenario != nullptr) targets.scenarios.push_back(test.scenario);
        if (test.type == nullptr) continue;
        add(test.type->type);
        if (test.method != nullptr && classes_named[test.type->type->name()] == 1)
            targets.classes.back().methods.push_back(test.method);
    }
    for (const Test& test : tests) {
        if (test.type != nullptr) std::ranges::for_each(test.type->companions, add);
    }
    for (const program::Class* runner : suite.runners) {
        if (!targets.scenarios.empty()) add(runner, true);
        targets.unaffected.insert(top_level_name(*runner));
    }
    for (const TestClass& test : suite.classes) targets.unaffected.insert(top_level_name(*test.type));
    for (const Targets::Class& target : targets.classes) targets.unaffected.erase(top_level_name(*target.type));
    // A namesake of what is spared may be in a folder that is not known.
    if (selection.incomplete.empty()) targets.spared = spared_by(targets, suite);
    return targets;
}

}  // namespace fika::select
