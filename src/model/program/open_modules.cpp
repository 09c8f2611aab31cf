#include "fika/model/program/open_modules.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "fika/input/workspace/classpath.hpp"
#include "fika/input/workspace/manifest_class_paths.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::program {
namespace {

using Containers = workspace::ManifestClassPaths::Containers;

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

/// Each once, and without those that could not be opened.
Containers containers_of(const std::vector<Path>& elements, const workspace::OpenedElements& opened) {
    Containers containers;
    HashSet<const archive::Container*> seen;
    for (const Path& element : elements) {
        const archive::SharedContainer& container = opened.at(element.native());
        if (container && seen.insert(container.get()).second) containers.push_back(container);
    }
    return containers;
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

ModuleInputs module_of_archives(const Containers& inputs, archive::Opener& opener, const Context& context) {
    ModuleInputs module;
    for (const archive::SharedContainer& input : inputs) {
        const archive::Application application = unpack_application(input, opener, context);
        module.classes.insert(module.classes.end(), application.own.begin(), application.own.end());
        for (const archive::ClassRoot& library : application.libraries)
            module.class_path.push_back({library, workspace::scope_of_packed(library.location())});
    }
    return module;
}

/// An element that the build does not list ships unless only the tests' libraries name it.
void follow_manifests(ModuleInputs& module, const workspace::ManifestClassPaths& manifests) {
    std::map<archive::SharedContainer, workspace::Scope> scopes;
    Containers listed;
    Containers shipped;
    for (const auto& [root, scope] : module.class_path) {
        scopes.emplace(listed.emplace_back(root.container), scope);
        if (scope != workspace::Scope::test) shipped.push_back(root.container);
    }
    for (const archive::SharedContainer& named : manifests.expand(shipped))
        scopes.emplace(named, workspace::Scope::unknown);
    module.class_path.clear();
    for (const archive::SharedContainer& container : manifests.expand(listed))
        module.class_path.push_back({{container}, scopes.emplace(container, workspace::Scope::test).first->second});

    listed.clear();
    for (const archive::ClassRoot& root : std::exchange(module.test_class_path, {})) listed.push_back(root.container);
    for (const archive::SharedContainer& container : manifests.expand(listed))
        module.test_class_path.push_back({container});
}

/// The links that may have stood for a package, a class or a jar.
std::vector<std::string> lost_code(const archive::ClassRoot& root) {
    std::vector<std::string> places;
    for (const std::string_view link : root.container->broken_links()) {
        if (!contains(after_last(link, '/'), ".") || link.ends_with(".class") || link.ends_with(".jar"))
            places.push_back(root.container->location_of({link}));
    }
    return places;
}

void add_broken_links(const std::vector<ModuleInputs>& modules, Diagnostics& diagnostics) {
    std::set<const archive::Container*> seen;
    const auto add = [&](const archive::ClassRoot& root, Gap gap) {
        if (!seen.insert(root.container.get()).second) return;
        gap.code = "broken-link";
        gap.cause = "this link cannot be followed, so the classes that it stands for are not in the results";
        gap.remedy = "Restore what it points to, or remove it";
        for (const std::string& place : lost_code(root)) {
            gap.location = place;
            diagnostics.add(gap);
        }
    };
    for (const ModuleInputs& module : modules) {
        for (const archive::ClassRoot& root : module.classes)
            add(root, {.kind = Gap::Kind::damaged_class, .module = module.name});
        for (const archive::ClassRoot& root : module.test_classes)
            add(root, {.kind = Gap::Kind::damaged_class, .module = module.name, .in_tests = true});
    }
    for (const ModuleInputs& module : modules) {
        for (const ClassPathEntry& entry : module.class_path)
            add(entry.root, {.kind = Gap::Kind::missing_library, .library = entry.root.container->location()});
    }
}

}  // namespace

std::vector<ModuleInputs> open_modules(const std::vector<workspace::Build>& builds, const std::vector<Path>& loose,
                                       const std::vector<Path>& classpath, archive::Opener& opener,
                                       const Context& context) {
    Containers own;
    for (const Path& input : loose) own.push_back(opener.open(input));
    ModuleInputs unnamed = module_of_archives(own, opener, context);
    const std::vector<Path> elements = elements_of(builds, classpath);
    const workspace::OpenedElements opened = workspace::open_classpath(elements, opener, context);
    const workspace::ManifestClassPaths manifests(own, containers_of(elements, opened), !classpath.empty(), opener,
                                                  context);
    std::vector<ModuleInputs> modules;
    for (const workspace::Build& build : builds) {
        for (const workspace::Module& module : build.modules)
            follow_manifests(modules.emplace_back(module_of_build(module, classpath, opened)), manifests);
    }
    if (!loose.empty() || builds.empty()) {
        Containers listed = containers_of(classpath, opened);
        listed.insert(listed.begin(), own.begin(), own.end());
        for (const archive::SharedContainer& container : manifests.expand(listed))
            add_entry(unnamed.class_path, container, workspace::Scope::unknown);
        unnamed.knows_class_path = builds.empty();
        modules.push_back(std::move(unnamed));
    }
    add_broken_links(modules, context.diagnostics);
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
