#include "fika/input/workspace/build.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "coverage_data.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/hash_map.hpp"
#include "layout.hpp"
#include "paths.hpp"

namespace fika::workspace {
namespace {

/// How many modules have classes, and when the last output was made.
std::pair<std::size_t, std::filesystem::file_time_type> progress(const Layout& layout) {
    std::size_t built = 0;
    auto latest = std::filesystem::file_time_type::min();
    for (const ModuleLayout& each : layout.modules) {
        if (each.module.classes.empty()) continue;
        ++built;
        latest = std::max(latest, modified(each.output));
    }
    return {built, latest};
}

bool is_built(const Layout& layout) { return progress(layout).first > 0; }

/// Where a folder has the files of both tools, the one that has built more of it counts, or else the later.
std::optional<Layout> find_layout(const Path& folder, const Context& context) {
    std::optional<Layout> maven;
    if (is_maven_project(folder)) maven = find_maven_layout(folder, context);
    if (!is_gradle_project(folder)) return maven;
    Layout gradle = find_gradle_layout(folder, context);
    return maven && progress(*maven) >= progress(gradle) ? maven : gradle;
}

/// The built projects directly in a folder that has no build file itself, as in a repository with `backend/`.
std::vector<Layout> find_layouts_below(const Path& folder, const Context& context) {
    std::vector<Layout> layouts;
    for (const Path& child : list_folder(folder)) {
        try {
            auto layout = find_layout(resolved(child), context);
            if (layout && is_built(*layout)) layouts.push_back(std::move(*layout));
        } catch (const InputError&) {
            continue;  // A folder of classes can hold a template for a POM as a resource.
        }
    }
    return layouts;
}

void append(std::vector<Path>& paths, const std::vector<Path>& more) {
    paths.insert(paths.end(), more.begin(), more.end());
}

void keep_first_of_each(std::vector<Path>& paths) {
    HashSet<std::string> seen;
    std::erase_if(paths, [&](const Path& path) { return !seen.insert(path.native()).second; });
}

void add_layout(Build& build, const Layout& layout, Diagnostics& diagnostics) {
    for (const ModuleLayout& each : layout.modules) {
        const Module& module = each.module;
        if (module.classes.empty() && !module.sources.empty()) {
            diagnostics.add(
                "unbuilt-module", module.folder,
                fmt::format("it has sources but no classes, so it is not analysed; run `{}`", layout.build_command));
        }
        if (module.classes.empty() && module.test_classes.empty()) continue;
        if (std::ranges::count(build.modules, module.folder, &Module::folder) == 0) {
            Module& added = build.modules.emplace_back(module);
            for (const Path& library : each.libraries) added.class_path.push_back({library});
        }
        append(build.classes, module.classes);
        append(build.sources, module.sources);
        append(build.classpath, each.libraries);
    }
    append(build.coverage, find_coverage_data(layout.modules, diagnostics));
    if (std::ranges::any_of(layout.modules, &ModuleLayout::lacks_classpath)) {
        build.classpath_command += (build.classpath_command.empty() ? "" : " && ") + layout.classpath_command;
    }
}

}  // namespace

std::optional<Build> find_build(const Path& folder, const Context& context) {
    if (!is_folder(folder)) return std::nullopt;
    const Path root = resolved(folder);
    std::vector<Layout> layouts;
    if (auto layout = find_layout(root, context)) {
        if (!is_built(*layout)) {
            throw InputError(folder,
                             fmt::format("this {} project has no compiled classes",
                                         layout->tool == BuildTool::maven ? "Maven" : "Gradle"),
                             fmt::format("Build and test it first: {}", layout->build_command));
        }
        layouts.push_back(std::move(*layout));
    } else {
        layouts = find_layouts_below(root, context);
    }
    if (layouts.empty()) return std::nullopt;

    Build build{layouts.front().tool, root};
    for (const Layout& layout : layouts) add_layout(build, layout, context.diagnostics);
    for (auto* paths : {&build.classes, &build.sources, &build.classpath, &build.coverage}) keep_first_of_each(*paths);
    return build;
}

}  // namespace fika::workspace
