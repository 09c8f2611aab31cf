#include "store.hpp"

namespace fika::program {
namespace {

void extend(std::vector<ArtifactId>& path, std::span<const ArtifactId> more) {
    path.insert(path.end(), more.begin(), more.end());
}

}  // namespace

Program::Store::Store(const ProgramInputs& inputs, const Context& context)
    : libraries(inputs.jdk, tables.artifacts, context), analyses_tests_(inputs.analyses_tests) {
    add_modules(inputs);
    std::vector<std::vector<ArtifactId>> test_class_paths;
    for (std::size_t at = 0; at < inputs.modules.size(); ++at)
        test_class_paths.push_back(test_class_path(tables.modules[ModuleId(at)], inputs.modules[at]));
    load_classes(inputs, context);
    number_classes();

    const auto view_of = [&](std::span<const ArtifactId> class_path) {
        return std::unique_ptr<const Program>(new Program(*this, class_path));
    };
    // With one module, one view serves for it and for the whole, so that supertypes are traced once.
    const bool is_whole = tables.modules.size() == 1 && !analyses_tests_;
    for (const Module& module : tables.modules)
        views.add({is_whole ? nullptr : view_of(main_class_path(module)), view_of(test_class_paths[views.size()])});
}

ArtifactId Program::Store::artifact_of(const archive::ClassRoot& root, Origin origin, ModuleId module) {
    ArtifactId& id = by_location_[root.location()];
    const bool holds_project = origin == Origin::project || (origin == Origin::test && analyses_tests_);
    if (!id) id = tables.artifacts.add({root, origin, module, holds_project});
    return id;
}

/// What the modules built comes first, so that a class path which names it finds it known.
void Program::Store::add_modules(const ProgramInputs& inputs) {
    for (const ModuleInputs& input : inputs.modules) {
        const ModuleId id = tables.modules.add({input.name, input.folder, {}, {}, {}, input.knows_class_path});
        for (const archive::ClassRoot& root : input.classes)
            tables.modules[id].classes.push_back(artifact_of(root, Origin::project, id));
    }
    for (std::size_t at = 0; at < inputs.modules.size(); ++at) {
        for (const archive::ClassRoot& root : inputs.modules[at].test_classes)
            tables.modules[ModuleId(at)].test_classes.push_back(artifact_of(root, Origin::test, ModuleId(at)));
    }
    for (std::size_t at = 0; at < inputs.modules.size(); ++at) {
        for (const ClassPathEntry& entry : inputs.modules[at].class_path)
            tables.modules[ModuleId(at)].dependencies.push_back({artifact_of(entry.root), entry.scope});
    }
}

std::vector<ArtifactId> Program::Store::main_class_path(const Module& module) const {
    std::vector<ArtifactId> path = module.classes;
    for (const Dependency& dependency : module.dependencies) {
        if (dependency.scope != workspace::Scope::test) path.push_back(dependency.artifact);
    }
    if (module.knows_class_path) return path;
    for (const Module& other : tables.modules) extend(path, other.classes);
    return path;
}

std::vector<ArtifactId> Program::Store::test_class_path(const Module& module, const ModuleInputs& inputs) {
    std::vector<ArtifactId> path = module.test_classes;
    extend(path, module.classes);
    for (const archive::ClassRoot& root : inputs.test_class_path) path.push_back(artifact_of(root));
    if (inputs.test_class_path.empty()) {
        for (const Dependency& dependency : module.dependencies) path.push_back(dependency.artifact);
    }
    if (module.knows_class_path) return path;
    for (const Module& other : tables.modules) extend(path, other.classes);
    for (const Module& other : tables.modules) extend(path, other.test_classes);
    return path;
}

std::vector<ArtifactId> Program::Store::whole_class_path() const {
    std::vector<ArtifactId> path;
    for (const Module& module : tables.modules) extend(path, module.classes);
    for (const Module& module : tables.modules) extend(path, main_class_path(module));
    if (!analyses_tests_) return path;
    for (const Views& view : views) extend(path, view.tests->class_path_);
    return path;
}

}  // namespace fika::program
