#include "fika/input/workspace/build.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "description.hpp"
#include "fika/input/workspace/compiled_sources.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/file_time.hpp"
#include "fika/support/base/hash_map.hpp"
#include "layout.hpp"
#include "paths.hpp"

namespace fika::workspace {
namespace {

/// How many modules have classes, and when the last output was made.
std::pair<std::size_t, FileTime> progress(const Layout& layout) {
    std::size_t built = 0;
    auto latest = FileTime::min();
    for (const ModuleLayout& each : layout.modules) {
        if (each.module.classes.empty()) continue;
        ++built;
        // A build that is up to date writes only its description, which leaves the folder's time as it was.
        latest = std::max({latest, modified_at(each.output), modified_at(each.output / description_file_name)});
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

/// Whether it has no code, and only gathers a class path, as a module does that packs a WAR.
bool only_packs(const ModuleLayout& layout) {
    return !has_code(layout.module) && !layout.is_aggregator &&
           std::ranges::any_of(layout.module.class_path, may_ship, &Dependency::scope);
}

/// A descriptor of a package alone gives no class.
bool declares_classes(const Path& sources) {
    return std::ranges::any_of(list_files_below(sources), [](const std::string& file) {
        return is_jvm_source(file) && !file.ends_with("package-info.java");
    });
}

void add_layout(Build& build, Layout layout, Diagnostics& diagnostics) {
    build.build_command += (build.build_command.empty() ? "" : " && ") + layout.build_command;
    append(build.aggregate_coverage, find_coverage_data(layout.modules, diagnostics));
    bool lacks_class_path = false;
    for (ModuleLayout& each : layout.modules) {
        Module& module = each.module;
        module.output = each.output;
        if (module.classes.empty() && !each.is_optional) {
            const bool has_own_code = std::ranges::any_of(module.sources, declares_classes);
            if (has_own_code || (module.test_classes.empty() && !module.test_sources.empty() && !only_packs(each)))
                diagnostics.add(unbuilt_module(module, !has_own_code, layout.build_command));
        }
        if (module.classes.empty() && module.test_classes.empty() && !only_packs(each)) {
            append(build.aggregate_coverage, module.coverage);
        } else {
            lacks_class_path |= !module.knows_class_path;
            build.modules.push_back(std::move(module));
        }
    }
    if (!lacks_class_path) return;
    build.classpath_command += (build.classpath_command.empty() ? "" : " && ") + layout.classpath_command;
}

}  // namespace

std::optional<Build> find_build(const Path& folder, const Context& context) {
    if (!is_folder(folder)) return std::nullopt;
    const Path root = resolved(folder);
    std::vector<Layout> layouts;
    if (auto layout = find_layout(root, context)) {
        if (!is_built(*layout)) {
            throw InputError(
                folder,
                fmt::format("this {} project has no compiled classes",
                            layout->tool == BuildTool::maven ? "Maven" : "Gradle"),
                fmt::format("Run `fika-api-finder record` at the root of the build, or build and test it with: {}",
                            layout->build_command));
        }
        layouts.push_back(std::move(*layout));
    } else {
        layouts = find_layouts_below(root, context);
    }
    if (layouts.empty()) return std::nullopt;

    Build build{layouts.front().tool, root};
    for (Layout& layout : layouts) add_layout(build, std::move(layout), context.diagnostics);
    return build;
}

Gap unbuilt_module(const Module& module, bool in_tests, std::string_view build_command) {
    return {.kind = Gap::Kind::unbuilt_module,
            .code = "unbuilt-module",
            .location = module.folder,
            .cause = in_tests ? "its tests are not compiled" : "it has sources but no classes, so it is not analysed",
            .remedy = fmt::format("{} `fika-api-finder record` or `{}`",
                                  in_tests ? "Compile them (`mvn test-compile`, `gradle testClasses`), or run" : "Run",
                                  build_command),
            .module = module.name,
            .in_tests = in_tests};
}

void add_build(std::vector<Build>& builds, Build build) {
    builds.push_back(std::move(build));
    HashSet<std::string> folders;
    std::map<std::string, Path> first_of_name;
    for (Build& each : builds) {
        std::erase_if(each.modules, [&](const Module& module) { return !folders.insert(module.folder).second; });
        for (Module& module : each.modules) {
            const auto [first, is_new] = first_of_name.emplace(module.name, module.folder);
            // Relative to its namesake, so that the name stays the same when the checkout moves.
            if (!is_new) module.name.insert(0, module.folder.lexically_relative(first->second).native() + ':');
        }
    }
}

std::vector<Path> sources_of(const std::vector<Build>& builds) {
    std::vector<Path> sources;
    for (const Build& build : builds) {
        for (const Module& module : build.modules) append(sources, module.sources);
    }
    keep_first_of_each(sources);
    return sources;
}

std::vector<Path> coverage_of(const std::vector<Build>& builds) {
    std::vector<Path> data;
    for (const Build& build : builds) {
        for (const Module& module : build.modules) append(data, module.coverage);
        append(data, build.aggregate_coverage);
    }
    keep_first_of_each(data);
    return data;
}

}  // namespace fika::workspace
