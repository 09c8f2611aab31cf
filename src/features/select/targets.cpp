#include "fika/features/select/targets.hpp"

#include <algorithm>
#include <map>

namespace fika::select {
namespace {

std::string_view top_level_name(const program::Class& type) { return type.name().substr(0, type.name().find('$')); }

}  // namespace

Targets targets_of(const Selection& selection) {
    const Suite& suite = *selection.suite;
    Targets targets;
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
    return targets;
}

}  // namespace fika::select
