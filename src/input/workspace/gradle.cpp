#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "description.hpp"
#include "fika/input/workspace/enclosing_build.hpp"
#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"
#include "gradle_scripts.hpp"
#include "layout.hpp"
#include "paths.hpp"

namespace fika::workspace {
namespace {

/// How far below the root a project is looked for.
constexpr unsigned deepest_project = 6;

bool has_script(const Path& folder, const std::string& name) {
    return is_file(folder / (name + ".gradle")) || is_file(folder / (name + ".gradle.kts"));
}

Path description_of(const Path& folder) { return folder / "build" / description_file_name; }

bool may_hold_projects(const Path& folder) {
    const std::string name = folder.filename();
    std::error_code ignored;
    if (name.starts_with('.') || name == "buildSrc" || !is_folder(folder)) return false;
    // A link may lead anywhere, so it is followed only to projects.
    const auto is_project = [](const Path& below) { return has_script(below, "build"); };
    if (is_symlink(folder, ignored) &&
        (lies_in(folder, resolved(folder)) ||
         !(is_project(folder) || is_folder(folder / "src") || std::ranges::any_of(list_folder(folder), is_project)))) {
        return false;
    }
    if (has_script(folder, "settings")) return false;  // A build of its own, such as build-logic.
    if (has_script(folder, "build")) return true;
    if (name == "src") return !is_folder(folder / "main") && !is_folder(folder / "test");
    return name != "build" && name != "target" && name != "out" && name != "node_modules";
}

/// Settings scripts are programs, so projects are told by what they have on the disk. A `build` folder alone is not
/// enough: one stays behind when a project is removed.
void collect_projects(const Path& folder, unsigned depth, std::vector<Path>& projects) {
    const auto is_included = [&] { return names_project(script_text(gradle_root(folder), "settings"), folder); };
    if (depth == 0 || has_script(folder, "build") ||
        (is_folder(folder / "src/main") && (has_script(folder, folder.filename()) || is_included())) ||
        (is_folder(folder / "build") && (is_folder(folder / "src") || has_script(folder, folder.filename())))) {
        projects.push_back(resolved(folder));
    }
    if (depth == deepest_project) return;
    for (const Path& child : list_folder(folder)) {
        if (may_hold_projects(child)) collect_projects(child, depth + 1, projects);
    }
}

/// Only the init script knows for certain, so this goes by the name and by whether tests of that name have run.
bool is_test_source_set(const std::string& name, const Path& output) {
    return name.starts_with("test") || contains(name, "Test") || name == "jmh" ||
           is_folder(output / "test-results" / name);
}

void add_usual_source_set(ModuleLayout& layout, const std::string& name) {
    Module& module = layout.module;
    const bool is_test = is_test_source_set(name, layout.output);
    std::vector<Path>& classes = is_test ? module.test_classes : module.classes;
    const std::size_t before = classes.size();
    for (const char* language : {"java", "kotlin", "kotlin/jvm", "groovy", "scala", "."}) {
        add_folder(classes, layout.output / "classes" / language / name);
    }
    if (classes.size() > before) add_folder(classes, layout.output / "resources" / name);
    if (classes.size() > before || name == "main") {
        add_usual_sources(is_test ? module.test_sources : module.sources, module.folder, name);
    }
}

/// A source set like `java11` holds other versions of the classes of `main`, for a multi-release jar.
bool is_extra_source_set(const std::string& name) {
    const std::string stem = name.substr(0, name.find_first_of("0123456789"));
    return stem != "main" && stem != "java" && stem != "jdk" && name != "kotlin" && name != "groovy" && name != "scala";
}

/// Where the Android plugin has javac and Kotlin put their classes, in a folder for each variant.
constexpr const char* android_outputs[] = {"intermediates/javac", "intermediates/built_in_kotlinc",
                                           "tmp/kotlin-classes"};

std::vector<Path> android_classes(const Path& output, const std::string& variant) {
    std::vector<Path> classes;
    for (const std::string_view compiler : android_outputs) {
        const Path folder = output / compiler / variant;
        if (compiler.starts_with("tmp/")) {
            add_folder(classes, folder);
            continue;
        }
        // Newer plugins put the name of the task in between.
        for (const Path& task : list_folder(folder))
            add_folder(classes, task.filename() == "classes" ? task : task / "classes");
    }
    return classes;
}

/// Variants repeat each other's classes, so one counts: the first by name that has unit tests, or else the first.
void add_android_variant(ModuleLayout& layout) {
    std::set<std::string> variants;
    for (const char* compiler : android_outputs) {
        for (const Path& folder : list_folder(layout.output / compiler)) variants.insert(folder.filename());
    }
    if (variants.empty()) return;
    const auto tested =
        std::ranges::find_if(variants, [&](const std::string& name) { return variants.contains(name + "UnitTest"); });
    const std::string& variant = tested == variants.end() ? *variants.begin() : *tested;
    const std::string tests = variant + "UnitTest";
    Module& module = layout.module;
    module.classes = android_classes(layout.output, variant);
    module.test_classes = android_classes(layout.output, tests);
    layout.exec_files = files_with_extension(layout.output / "outputs/unit_test_code_coverage" / tests, ".exec");
    // The variant `freeDebug` has the source sets `free`, `debug` and `freeDebug`.
    for (const Path& set : list_folder(module.folder / "src")) {
        const std::string name = set.filename();
        if (contains(lower_case(variant), lower_case(name))) add_usual_sources(module.sources, module.folder, name);
    }
}

/// Adds the projects that its description names to `listed`.
ModuleLayout describe_project(const Path& folder, const Path& root, std::vector<Path>& listed,
                              const LocalStores& stores, const Context& context) {
    const std::string name = folder == root ? root.filename().native() : folder.lexically_relative(root).native();
    ModuleLayout layout{{replaced(name, '/', ':'), folder}, folder / "build"};
    Module& module = layout.module;
    if (is_file(description_of(folder))) {
        append(listed, read_description(description_of(folder), layout, stores, context.limits));
        if (module.knows_class_path) module.uses.emplace();
    }
    if (!module.knows_class_path && module.class_path.empty()) {
        module.class_path = packaged_libraries(layout.output / "libs", context);
        module.knows_class_path = !module.class_path.empty();
    }
    if (module.classes.empty() && module.test_classes.empty()) {
        for (const char* usual : {"main", "test"}) add_usual_source_set(layout, usual);
        for (const Path& set : list_folder(folder / "src")) {
            if (is_extra_source_set(set.filename())) add_usual_source_set(layout, set.filename());
        }
    }
    if (module.classes.empty() && module.test_classes.empty()) add_android_variant(layout);
    add_usual_sources(module.sources, folder, "main");
    add_usual_sources(module.test_sources, folder, "test");
    // A script may have moved the sources, and only a build would tell where to.
    if (!has_code(module) && module.test_sources.empty() && !is_file(description_of(folder)) &&
        contains(script_text(folder, "build"), "srcDir")) {
        add_sources(module.sources, folder / "src");
    }
    module.excludes = excluded_sources(script_text(folder, "build") + '\n' + script_text(root, "build"));
    for (const char* generated : {"generated/sources", "generated/source", "generated/ksp", "generated-src"}) {
        if (!module.classes.empty()) add_sources(module.sources, layout.output / generated);
    }
    return layout;
}

/// The project that may have made an element of a class path. That is how those of included builds are found.
std::optional<Path> project_around(const Path& element) {
    if (contains(element.native(), "/files-2.1/")) return std::nullopt;
    const auto is_project = [](const Path& above) {
        return is_file(description_of(above)) || has_script(above, "build");
    };
    const std::optional<Path> folder = nearest_folder(element.parent_path(), is_project);
    return folder ? std::optional(resolved(*folder)) : std::nullopt;
}

/// Settings that name each project which is built are taken to name all. Others may find projects by a rule.
void mark_unnamed_projects(std::vector<ModuleLayout>& projects, const Path& root) {
    const std::string settings = script_text(root, "settings");
    const auto is_named = [&](const ModuleLayout& project) {
        return project.module.folder == root || names_project(settings, project.module.folder);
    };
    const auto is_unexpected = [&](const ModuleLayout& project) {
        return !project.module.classes.empty() && !is_named(project);
    };
    if (std::ranges::any_of(projects, is_unexpected) || contains(settings, "eachDir") ||
        contains(settings, "listFiles"))
        return;
    for (ModuleLayout& project : projects) project.is_optional = !is_named(project);
}

/// The projects in `folders`, those that the root lists, and those on their class paths.
std::vector<ModuleLayout> describe_projects(std::vector<Path> folders, const Path& root, const Path& asked_for,
                                            const Context& context) {
    const LocalStores stores(root, context.limits);
    std::vector<ModuleLayout> projects;
    std::set<Path> seen;
    std::set<Path> elements;
    std::vector<Path> listed;
    for (std::size_t at = 0; at < folders.size(); ++at) {
        const Path folder = folders[at];
        if (!seen.insert(folder).second) continue;
        ModuleLayout& project = projects.emplace_back(describe_project(folder, root, listed, stores, context));
        project.is_asked_for = asked_for == root || lies_in(folder, asked_for);  // NOLINT(*-call-argument)
        project.is_optional = folder != root && std::ranges::count(listed, folder) == 0;
        if (folder == root) append(folders, listed);
    }
    if (!is_file(description_of(root)) || !projects.front().module.edited_build_file.empty()) {
        for (ModuleLayout& project : projects) project.is_optional = false;
        mark_unnamed_projects(projects, root);
    }
    for (std::size_t at = 0; at < projects.size(); ++at) {
        for (const Dependency& dependency : std::vector(projects[at].module.class_path)) {
            const auto folder =
                elements.insert(dependency.path).second ? project_around(dependency.path) : std::nullopt;
            if (!folder || !seen.insert(*folder).second) continue;
            projects.push_back(describe_project(*folder, root, listed, stores, context));
        }
    }
    return projects;
}

}  // namespace

Path gradle_root(const Path& folder) {
    return nearest_folder(folder, [](const Path& above) { return has_script(above, "settings"); }).value_or(folder);
}

bool is_gradle_project(const Path& folder) {
    return has_script(folder, "build") || has_script(folder, "settings") ||
           (is_folder(folder / "src") && is_folder(folder / "build") && gradle_root(folder) != folder);
}

Layout find_gradle_layout(const Path& folder, const Context& context) {
    Path root = gradle_root(folder);
    std::vector<Path> folders;
    collect_projects(root, 0, folders);
    if (std::ranges::find(folders, folder) == folders.end()) {
        root = folder;
        folders.clear();
        collect_projects(root, 0, folders);
    }
    std::vector<ModuleLayout> projects = describe_projects(std::move(folders), root, folder, context);
    // Without a class path, any other project may be in use, and none may pass for a dependency.
    if (std::ranges::any_of(projects, [](const ModuleLayout& project) {
            return project.is_asked_for && !project.module.classes.empty() && !project.module.knows_class_path;
        })) {
        for (ModuleLayout& project : projects) project.is_asked_for = true;
    }

    const auto command = [&](std::string_view task) { return describing_command(BuildTool::gradle, root, task); };
    return {BuildTool::gradle, link_modules(std::move(projects), context.limits), command("test"),
            command("fikaClasspath")};
}

}  // namespace fika::workspace
