#include "fika/model/program/open_modules.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/input/workspace/classpath.hpp"
#include "fika/support/base/error.hpp"

namespace fika::program {
namespace {

/// Class folders come first, so that they keep their own names where `--classpath` spells them in another way.
std::vector<Path> elements_of(const std::vector<workspace::Build>& builds, const std::vector<Path>& classpath) {
    std::vector<Path> folders;
    std::vector<Path> libraries = classpath;
    for (const workspace::Build& build : builds) {
        for (const workspace::Module& module : build.modules) {
            folders.insert(folders.end(), module.classes.begin(), module.classes.end());
            folders.insert(folders.end(), module.test_classes.begin(), module.test_classes.end());
            for (const workspace::Dependency& dependency : module.class_path) libraries.push_back(dependency.path);
            libraries.insert(libraries.end(), module.test_class_path.begin(), module.test_class_path.end());
        }
    }
    folders.insert(folders.end(), libraries.begin(), libraries.end());
    return folders;
}

/// Adds an element that could be opened, and is not on the class path yet.
void add_entry(std::vector<ClassPathEntry>& class_path, const archive::SharedContainer& container,
               workspace::Scope scope) {
    const auto is_same = [&](const ClassPathEntry& entry) { return entry.root.container == container; };
    if (container && std::ranges::none_of(class_path, is_same)) class_path.push_back({{container}, scope});
}

ModuleInputs module_of_build(const workspace::Module& module, const std::vector<Path>& first,
                             const workspace::OpenedElements& opened) {
    const auto add_roots = [&](std::vector<archive::ClassRoot>& roots, const std::vector<Path>& paths) {
        for (const Path& path : paths) {
            if (const archive::SharedContainer& container = opened.at(path.native())) roots.push_back({container});
        }
    };
    ModuleInputs inputs{.name = module.name, .folder = module.folder, .knows_class_path = module.knows_class_path};
    add_roots(inputs.classes, module.classes);
    add_roots(inputs.test_classes, module.test_classes);
    for (const Path& path : first) add_entry(inputs.class_path, opened.at(path.native()), workspace::Scope::unknown);
    for (const workspace::Dependency& dependency : module.class_path)
        add_entry(inputs.class_path, opened.at(dependency.path.native()), dependency.scope);
    if (!module.test_class_path.empty()) add_roots(inputs.test_class_path, first);
    add_roots(inputs.test_class_path, module.test_class_path);
    return inputs;
}

ModuleInputs module_of_archives(const std::vector<Path>& inputs, archive::Opener& opener, const Context& context) {
    ModuleInputs module;
    for (const Path& input : inputs) {
        const archive::Application application = unpack_application(opener.open(input), opener, context);
        module.classes.insert(module.classes.end(), application.own.begin(), application.own.end());
        for (const archive::ClassRoot& library : application.libraries)
            module.class_path.push_back({library, workspace::scope_of_packed(library.location())});
    }
    return module;
}

}  // namespace

std::vector<ModuleInputs> open_modules(const std::vector<workspace::Build>& builds, const std::vector<Path>& loose,
                                       const std::vector<Path>& classpath, archive::Opener& opener,
                                       const Context& context) {
    ModuleInputs unnamed = module_of_archives(loose, opener, context);
    const workspace::OpenedElements opened = workspace::open_classpath(elements_of(builds, classpath), opener, context);
    std::vector<ModuleInputs> modules;
    for (const workspace::Build& build : builds) {
        for (const workspace::Module& module : build.modules)
            modules.push_back(module_of_build(module, classpath, opened));
    }
    if (loose.empty() && !builds.empty()) return modules;
    for (const Path& path : classpath)
        add_entry(unnamed.class_path, opened.at(path.native()), workspace::Scope::unknown);
    unnamed.knows_class_path = builds.empty();
    modules.push_back(std::move(unnamed));
    return modules;
}

std::optional<archive::Jdk> open_some_jdk(const Path& home, archive::Opener& opener, Diagnostics& diagnostics) {
    if (!home.empty()) return open_jdk(home, opener);
    constexpr std::string_view consequence =
        "so what classes inherit from the JDK is not known. Set JAVA_HOME or --jdk";
    try {
        if (const std::optional<Path> found = archive::find_jdk_home()) return open_jdk(*found, opener);
        diagnostics.add("no-jdk", "PATH", fmt::format("no JDK was found, {}", consequence));
    } catch (const LimitError&) {
        throw;
    } catch (const InputError& error) {
        diagnostics.add("no-jdk", error.location(), fmt::format("{}, {}", error.cause(), consequence));
    }
    return std::nullopt;
}

}  // namespace fika::program
