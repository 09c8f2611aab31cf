#include "fika/model/program/inputs.hpp"

#include <algorithm>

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

/// The innermost, or null.
ModuleInputs* module_holding(std::vector<ModuleInputs>& modules, const Path& path) {
    const Path place = std::filesystem::weakly_canonical(path);
    ModuleInputs* found = nullptr;
    for (ModuleInputs& module : modules) {
        const bool holds = module.folder.empty() || lies_in(place, module.folder);
        if (holds && (found == nullptr || found->folder < module.folder)) found = &module;
    }
    return found;
}

}  // namespace

void ProgramInputs::add_tests(const archive::ClassRoot& root) {
    const auto is_same = [&](const archive::ClassRoot& other) {
        std::error_code ignored;
        return std::filesystem::equivalent(root.container->location(), other.container->location(), ignored);
    };
    for (const ModuleInputs& module : modules) {
        if (std::ranges::any_of(module.test_classes, is_same)) return;
    }
    for (ModuleInputs& module : modules) {
        std::erase_if(module.classes, is_same);
        std::erase_if(module.test_class_path, is_same);
        std::erase_if(module.class_path, [&](const ClassPathEntry& entry) { return is_same(entry.root); });
    }
    ModuleInputs* owner = modules.size() == 1 ? modules.data() : module_holding(modules, root.container->location());
    if (owner == nullptr) owner = &modules.emplace_back(module_that_sees_all(modules));
    owner->test_classes.push_back(root);
}

}  // namespace fika::program
