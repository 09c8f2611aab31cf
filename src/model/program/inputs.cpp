#include "fika/model/program/inputs.hpp"

#include <algorithm>

#include "innermost.hpp"

namespace fika::program {
namespace {

ModuleInputs module_that_sees_all(const std::vector<ModuleInputs>& modules) {
    ModuleInputs all{.knows_class_path = false};
    for (const ModuleInputs& module : modules) {
        for (const ClassPathEntry& entry : module.class_path)
            all.class_path.push_back({entry.root, workspace::Scope::test});
    }
    return all;
}

/// The module that holds the tests, else the one without a build, else a new one.
ModuleInputs& owner_of_tests(std::vector<ModuleInputs>& modules, const Path& tests) {
    if (modules.size() == 1) return modules.front();
    const auto folder_at = [&](std::size_t at) -> const Path& { return modules[at].folder; };
    if (const auto found = innermost_holding(tests, modules.size(), folder_at)) return modules[*found];
    const auto loose = std::ranges::find(modules, Path(), &ModuleInputs::folder);
    return loose != modules.end() ? *loose : modules.emplace_back(module_that_sees_all(modules));
}

}  // namespace

void ProgramInputs::add_tests(const archive::ClassRoot& root) {
    const auto is_same = [&](const archive::ClassRoot& other) {
        std::error_code ignored;
        return std::filesystem::equivalent(Path(root.container->location()), Path(other.container->location()),
                                           ignored);
    };
    for (const ModuleInputs& module : modules) {
        if (std::ranges::any_of(module.test_classes, is_same)) return;
    }
    for (ModuleInputs& module : modules) {
        std::erase_if(module.classes, is_same);
        std::erase_if(module.test_class_path, is_same);
        std::erase_if(module.class_path, [&](const ClassPathEntry& entry) { return is_same(entry.root); });
    }
    owner_of_tests(modules, root.container->location()).test_classes.push_back(root);
}

}  // namespace fika::program
