#include "product_name.hpp"

#include <algorithm>

#include "fika/input/workspace/coordinates.hpp"
#include "fika/support/base/strings.hpp"
#include "layout.hpp"
#include "paths.hpp"
#include "sbom.hpp"

namespace fika::workspace {
namespace {

/// Gradle's class folders lie deepest, as in `build/classes/java/main`.
constexpr unsigned deepest_output = 4;

std::optional<Artifact> stated_in_sbom(const archive::Container& container, const Limits& limits) {
    std::optional<Artifact> artifact = read_sbom(container, limits).application;
    if (artifact && artifact->version == "unspecified") artifact->version.clear();
    return artifact;
}

/// A Boot jar or WAR keeps its libraries apart, so a `pom.properties` at its top is its own.
std::optional<Artifact> stated_in_properties(const archive::ClassRoot& root, const Limits& limits) {
    const archive::ClassRoot top{root.container, {}};
    const std::vector<Artifact> embedded = embedded_artifacts(top, limits);
    if (!root.prefix.empty() && embedded.size() == 1) return embedded.front();
    const PackageMap no_map;
    const std::string name = DependencyNamer(no_map, limits).name(top);
    const bool is_coordinates = std::ranges::count(name, ':') >= 2 && !top.location().ends_with(name);
    if (is_coordinates) return Artifact::parse(name);
    // A library that was merged into a renamed jar would not give its classes the group of the main class.
    const std::string main = manifest_attribute(*root.container, "Main-Class", limits).value_or("");
    const auto holds_main = [&](const Artifact& artifact) { return main.starts_with(artifact.group + '.'); };
    if (std::ranges::count_if(embedded, holds_main) != 1) return std::nullopt;
    return *std::ranges::find_if(embedded, holds_main);
}

std::optional<Artifact> stated_in_manifest(const archive::Container& container, const Limits& limits) {
    const auto attribute = [&](const char* name) {
        return replaced(manifest_attribute(container, name, limits).value_or(""), ':', '_');
    };
    Artifact artifact{attribute("Implementation-Vendor-Id"), attribute("Implementation-Title"),
                      attribute("Implementation-Version")};
    if (artifact.name.empty() || artifact.version.empty()) return std::nullopt;
    if (contains(artifact.name, " ")) artifact.group.clear();  // It is a title for people, and no artifact's id.
    return artifact;
}

/// The module whose class folder or present jar this is.
std::optional<Artifact> stated_by_build(const Path& output, const Context& context) try {
    Path folder = output.parent_path();
    for (unsigned depth = 1; !is_maven_project(folder) && !is_gradle_project(folder); ++depth) {
        if (depth == deepest_output) return std::nullopt;
        folder = folder.parent_path();
    }
    // That build is not what is analysed, so its faults are not this run's.
    const Context apart{context.limits, Workers(1)};
    for (const Module& module : find_build(folder, apart).value_or(Build{}).modules) {
        Artifact artifact = product_name(module, nullptr, context.limits);
        const bool is_its_jar = lies_in(output, module.output) && artifact.classifier_in(output.filename().native());
        if (is_its_jar || std::ranges::count(module.classes, output) > 0) return artifact;
    }
    return std::nullopt;
} catch (const InputError&) {
    return std::nullopt;
}

/// The name of a folder says nothing, and is a part of a local path.
std::string shared_package(const archive::ClassRoot& root, const Limits& limits) {
    std::optional<std::string_view> shared;
    for (const archive::ClassEntry& entry : list_classes(root, 0, limits)) {
        if (!shared) shared = before_last(entry.name, '/');
        while (!shared->empty() && !entry.name.starts_with(std::string(*shared) + '/'))
            shared = before_last(*shared, '/');
    }
    return shared.value_or("").empty() ? "application" : replaced(*shared, '/', '.');
}

}  // namespace

Artifact product_name(const Module& module, const archive::Container* packed, const Limits& limits) {
    Artifact artifact = Artifact::parse(module.coordinates);
    if (artifact.name.empty() && packed != nullptr) artifact = stated_in_sbom(*packed, limits).value_or(artifact);
    if (artifact.name.empty()) artifact.name = after_last(module.name, ':');
    // A property that only the command line sets, as ${revision} often is, is known once Maven has packed the module.
    const Path record = module.output / "maven-archiver/pom.properties";
    if (contains(artifact.text(), "${") && is_file(record)) artifact = parse_pom_properties(map_file(record).view());
    if (contains(artifact.group, "${")) artifact.group.clear();
    if (contains(artifact.version, "${")) artifact.version.clear();
    return artifact;
}

Artifact product_name(const archive::ClassRoot& root, const Context& context) {
    const archive::Container& container = *root.container;
    std::optional<Artifact> artifact = stated_in_properties(root, context.limits);
    if (!artifact) artifact = stated_in_sbom(container, context.limits);
    if (!artifact && container.depth() <= 1) artifact = stated_by_build(resolved(container.location()), context);
    if (!artifact) artifact = stated_in_manifest(container, context.limits);
    if (artifact) return *artifact;
    if (container.depth() == 0) return {.name = shared_package(root, context.limits)};
    return {.name = replaced(after_last(container.location(), '/'), ':', '_')};
}

}  // namespace fika::workspace
