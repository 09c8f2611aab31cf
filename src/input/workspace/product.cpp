#include "fika/input/workspace/product.hpp"

#include <algorithm>

#include "fika/support/base/strings.hpp"
#include "layout.hpp"
#include "paths.hpp"
#include "product_name.hpp"
#include "sbom.hpp"
#include "xml.hpp"

namespace fika::workspace {
namespace {

using Surroundings = Product::Surroundings;

std::string text_in(const archive::Container& container, const std::string& name, const Limits& limits) try {
    const archive::Entry* entry = container.find(name);
    return entry == nullptr ? "" : std::string(container.read(*entry, limits.source_size).view());
} catch (const FormatError&) {
    return {};
}

/// An archive can be older than the class path, so its lack of a jar proves nothing by itself. The build must have
/// known of the library when it packed, and must still have the same POM.
std::set<std::string> libraries_left_out(const Module& module, const archive::Container& packed, const Limits& limits) {
    const Artifact own = Artifact::parse(module.coordinates);
    const std::string pom = text_in(packed, "META-INF/maven/" + own.group + '/' + own.name + "/pom.xml", limits);
    const Path present = module.folder / "pom.xml";
    const bool is_same_pom = !pom.empty() && is_file(present) && map_file(present).view() == pom;
    if (!pom.empty() && !is_same_pom) return {};
    const Sbom sbom = is_same_pom ? read_sbom(packed, limits) : Sbom();

    std::set<std::string> left_out;
    for (const Dependency& dependency : module.class_path) {
        const std::string file = dependency.path.filename();
        auto library = artifact_in_gradle_cache(dependency.path);
        if (!library) library = artifact_in_maven_repository(dependency.path, limits);
        if (!may_ship(dependency.scope) || !library) continue;
        const auto is_some_version = [&](const archive::Entry& entry) {
            return entry.name.ends_with(".jar") && contains(after_last(entry.name, '/'), library->name);
        };
        const bool is_for_development =
            library->name == "spring-boot-devtools" || library->name == "spring-boot-docker-compose";
        const bool was_known =
            is_for_development || sbom.library_in(file) || contains(pom, "<artifactId>" + library->name + '<');
        if (was_known && std::ranges::none_of(packed.entries(), is_some_version)) left_out.insert(file);
    }
    return left_out;
}

/// The artifacts that the POM beside a jar passes on to its users.
std::vector<std::string> names_passed_on_by(const Path& jar, const Limits& limits) {
    std::vector<std::string> names;
    for (const Path& file : files_with_extension(jar.parent_path(), ".pom")) {
        try {
            const pugi::xml_document pom = read_xml(file, limits);
            for (const pugi::xml_node used : pom.child("project").child("dependencies").children("dependency")) {
                const std::string scope = text_of(used, "scope");
                if (scope != "test" && scope != "provided" && text_of(used, "optional") != "true")
                    names.push_back(text_of(used, "artifactId"));
            }
        } catch (const InputError&) {
            continue;  // Its libraries then stay what they were: ones that may ship.
        }
    }
    return names;
}

/// The file names of `jars`, and of the jars of unknown scope that they ask for, directly or not.
std::set<std::string> brought_by(std::vector<Path> jars, const Module& module, const Limits& limits) {
    std::set<std::string> files;
    while (!jars.empty()) {
        const Path jar = std::move(jars.back());
        jars.pop_back();
        if (!files.insert(jar.filename()).second) continue;
        const std::vector<std::string> names = names_passed_on_by(jar, limits);
        for (const Dependency& other : module.class_path) {
            const std::string name = other.path.parent_path().parent_path().filename();
            if (other.scope == Scope::unknown && std::ranges::count(names, name) > 0) jars.push_back(other.path);
        }
    }
    return files;
}

/// Surefire's record has no scopes, and the module's POM gives only those of direct dependencies.
std::set<std::string> libraries_perhaps_unshipped(const Module& module, const Limits& limits) {
    if (std::ranges::count(module.class_path, Scope::unknown, &Dependency::scope) == 0) return {};
    std::vector<Path> shipped;
    std::vector<Path> unshipped;
    for (const auto& [path, scope] : module.class_path) {
        if (scope != Scope::unknown) (ships(scope) ? shipped : unshipped).push_back(path);
    }
    std::set<std::string> files = brought_by(std::move(unshipped), module, limits);
    for (const std::string& file : brought_by(std::move(shipped), module, limits)) files.erase(file);
    return files;
}

bool makes_war(const Module& module, const Limits& limits) {
    return is_maven_project(module.folder) &&
           text_of(read_xml(module.folder / "pom.xml", limits).child("project"), "packaging") == "war";
}

bool loads_further_jars(const archive::Container& application, const Limits& limits) {
    const std::string launcher = manifest_attribute(application, "Main-Class", limits).value_or("");
    return launcher.ends_with("PropertiesLauncher") || contains(launcher, "ThinJar");
}

Surroundings surroundings_of(const archive::ClassRoot& root, std::span<const archive::ClassRoot> libraries,
                             const Limits& limits) {
    const std::string& location = root.container->location();
    const auto attribute = [&](const char* name) { return manifest_attribute(*root.container, name, limits); };
    // An executable jar with its libraries merged in.
    if (libraries.empty())
        return attribute("Main-Class") && !attribute("Class-Path") ? Surroundings::none : Surroundings::unknown;
    const std::string outermost = location.substr(0, location.find(nested_mark));
    const bool packs_libraries = std::ranges::any_of(libraries, [&](const archive::ClassRoot& library) {
        const std::string place = library.location();
        return place.starts_with(outermost + "!/") ||
               (!root.prefix.empty() && place.starts_with((Path(outermost) / "").native()));
    });
    if (!packs_libraries || loads_further_jars(*root.container, limits)) return Surroundings::unknown;
    return root.prefix.starts_with("BOOT-INF/") ? Surroundings::none : Surroundings::container;
}

}  // namespace

Product product_of(const Module& module, const Context& context) {
    Product product{.surroundings = Surroundings::none};
    product.perhaps_unshipped = libraries_perhaps_unshipped(module, context.limits);
    const Path webapp = module.folder / "src/main/webapp";
    if (is_folder(webapp) || makes_war(module, context.limits)) product.surroundings = Surroundings::container;
    std::vector<Dependency> packed = packaged_libraries(module.output, context);
    if (packed.empty()) packed = packaged_libraries(module.output / "libs", context);
    if (!packed.empty()) {
        const std::string& first = packed.front().path.native();
        product.archive = archive::Opener(context.limits).open(first.substr(0, first.rfind(nested_mark)));
        if (contains(first, "!/WEB-INF/")) product.surroundings = Surroundings::container;
        if (loads_further_jars(*product.archive, context.limits)) product.surroundings = Surroundings::unknown;
        product.left_out = libraries_left_out(module, *product.archive, context.limits);
    } else if (is_folder(webapp / "WEB-INF/lib")) {
        product.archive = archive::Opener(context.limits).open(webapp);
    }
    for (const Dependency& library : packed) product.perhaps_unshipped.erase(library.path.filename());
    product.names.push_back(product_name(module, product.archive.get(), context.limits).text());
    return product;
}

Product product_of(std::span<const archive::ClassRoot> classes, std::span<const archive::ClassRoot> libraries,
                   const Context& context) {
    Product product{.surroundings = Surroundings::none};
    for (const archive::ClassRoot& root : classes) {
        product.names.push_back(product_name(root, context).text());
        product.surroundings = std::max(product.surroundings, surroundings_of(root, libraries, context.limits));
    }
    return product;
}

bool is_part_of_larger_build(const Build& build) {
    const auto has_settings = [](const Path& folder) {
        return is_file(folder / "settings.gradle") || is_file(folder / "settings.gradle.kts");
    };
    if (build.tool == BuildTool::maven) return nearest_folder(build.root.parent_path(), is_maven_project).has_value();
    return nearest_folder(build.root, has_settings).value_or(build.root) != build.root;
}

}  // namespace fika::workspace
