#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "artifact.hpp"
#include "fika/input/workspace/local_stores.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"
#include "layout.hpp"
#include "paths.hpp"

namespace fika::workspace {
namespace {

/// How far below the root a project is looked for.
constexpr unsigned deepest_project = 6;

bool has_script(const Path& folder, const std::string& name) {
    return is_file(folder / (name + ".gradle")) || is_file(folder / (name + ".gradle.kts"));
}

Path record_of(const Path& folder) { return folder / "build" / classpath_file_name; }

/// Gradle's own rule: the nearest folder with a settings script.
Path gradle_root(const Path& folder) {
    for (Path above = folder; above.has_relative_path(); above = above.parent_path()) {
        if (has_script(above, "settings")) return above;
    }
    return folder;
}

bool may_hold_projects(const Path& folder) {
    const std::string name = folder.filename();
    std::error_code ignored;
    if (name.starts_with('.') || name == "buildSrc" || !is_directory(symlink_status(folder, ignored))) return false;
    if (has_script(folder, "settings")) return false;  // A build of its own, such as build-logic.
    if (has_script(folder, "build")) return true;
    if (name == "src") return !is_folder(folder / "main") && !is_folder(folder / "test");
    return name != "build" && name != "target" && name != "out" && name != "node_modules";
}

/// Settings scripts are programs, so projects are told by what they have on the disk. A `build` folder alone is not
/// enough: one stays behind when a project is removed.
void collect_projects(const Path& folder, unsigned depth, std::vector<Path>& projects) {
    if (depth == 0 || has_script(folder, "build") ||
        (is_folder(folder / "build") && (is_folder(folder / "src") || has_script(folder, folder.filename())))) {
        projects.push_back(folder);
    }
    if (depth == deepest_project) return;
    for (const Path& child : list_folder(folder)) {
        if (may_hold_projects(child)) collect_projects(child, depth + 1, projects);
    }
}

void add_usual_classes(std::vector<Path>& classes, const Path& output, std::string_view source_set) {
    for (const char* language : {"java", "kotlin", "kotlin/jvm", "groovy", "scala", "."}) {
        add_folder(classes, output / "classes" / language / source_set);
    }
    if (!classes.empty()) add_folder(classes, output / "resources" / source_set);
}

/// Takes a line like `# classes: build/classes/java/main`.
void add_recorded_folder(ModuleLayout& layout, std::string_view line) {
    Module& module = layout.module;
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) return;
    const std::string_view role = trim(line.substr(1, colon - 1));
    const Path folder = module.folder / replaced(trim(line.substr(colon + 1)), '\\', '/');
    if (role == "output" && is_folder(folder)) layout.output = resolved(folder);
    if (role == "classes") add_folder(module.classes, folder);
    if (role == "sources") add_sources(module.sources, folder);
    if (role == "test-classes") add_folder(module.test_classes, folder);
    if (role == "test-sources") add_sources(module.test_sources, folder);
}

/// Reads the file of the init script.
void read_gradle_record(ModuleLayout& layout, const LocalStores& stores, const Limits& limits) {
    const std::string text = read_text_file(record_of(layout.module.folder), limits);
    // Compiling and running can resolve one library to different versions. The first is the one that ships.
    std::set<std::string> libraries;
    for (const std::string_view line : split(text, '\n')) {
        if (line.starts_with('#')) {
            add_recorded_folder(layout, line);
        } else if (!trim(line).empty()) {
            const Path element = (layout.module.folder / replaced(trim(line), '\\', '/')).lexically_normal();
            auto artifact = artifact_in_gradle_cache(element);
            if (artifact) artifact->version.clear();
            if (artifact && !libraries.insert(artifact->text()).second) continue;
            layout.libraries.push_back(stores.locate(element));
            if (artifact && !is_present(layout.libraries.back())) layout.lacks_classpath = true;
        }
    }
}

ModuleLayout describe_project(const Path& folder, const Path& root, const LocalStores& stores, const Context& context) {
    const std::string name = folder == root ? root.filename().native() : folder.lexically_relative(root).native();
    ModuleLayout layout{{replaced(name, '/', ':'), folder}, folder / "build"};
    Module& module = layout.module;
    const bool recorded = is_file(record_of(folder));
    if (recorded) read_gradle_record(layout, stores, context.limits);
    if (recorded) module.uses.emplace();

    if (module.classes.empty()) add_usual_classes(module.classes, layout.output, "main");
    if (module.test_classes.empty()) add_usual_classes(module.test_classes, layout.output, "test");
    add_usual_sources(module.sources, folder, "main");
    add_usual_sources(module.test_sources, folder, "test");
    for (const char* generated : {"generated/sources", "generated/source", "generated/ksp", "generated-src"}) {
        if (!module.classes.empty()) add_sources(module.sources, layout.output / generated);
    }

    if (!recorded && !module.classes.empty()) {
        layout.libraries = packaged_libraries(layout.output / "libs", context);
        layout.lacks_classpath = layout.libraries.empty();
    }
    return layout;
}

/// Whether an element of a class path is a project's own output, in place or packed into an application.
bool is_built_by(const ModuleLayout& project, const Path& element) {
    const Module& module = project.module;
    // A project without code only repackages libraries.
    if (module.classes.empty() && module.test_classes.empty() && module.sources.empty()) return false;
    if (contains(element.native(), nested_mark)) return is_file(project.output / "libs" / element.filename());
    return is_within(element, project.output / "libs") || is_within(element, project.output / "classes") ||
           is_within(element, project.output / "resources") || std::ranges::count(module.classes, element) > 0;
}

/// Keeps the projects below `folder` and those that they use, and takes them all off the class paths.
std::vector<ModuleLayout> select_projects(std::vector<ModuleLayout> projects, const Path& folder) {
    std::set<std::size_t> selected;
    bool uses_unknown = false;
    for (std::size_t at = 0; at < projects.size(); ++at) {
        ModuleLayout& project = projects[at];
        const bool asked_for = is_within(project.module.folder, folder);
        std::erase_if(project.libraries, [&](const Path& element) {
            if (contains(element.native(), "/files-2.1/")) return false;
            const auto owner =
                std::ranges::find_if(projects, [&](const ModuleLayout& other) { return is_built_by(other, element); });
            if (owner != projects.end() && asked_for)
                selected.insert(static_cast<std::size_t>(owner - projects.begin()));
            if (owner != projects.end() && project.module.uses) project.module.uses->push_back(owner->module.folder);
            return owner != projects.end();
        });
        if (asked_for) selected.insert(at);
        uses_unknown |= asked_for && project.lacks_classpath;
    }
    // Without a class path, any other project may be in use, and none may pass for a dependency.
    if (uses_unknown) return projects;
    std::vector<ModuleLayout> result;
    for (const std::size_t at : selected) result.push_back(std::move(projects[at]));
    return result;
}

/// Installed, the script lies beside `bin/`; in a build tree, beside the executable.
Path init_script() {
    constexpr const char* script = "share/fika-api-finder/fika-classpath.init.gradle";
    const Path programs = resolved("/proc/self/exe").parent_path();
    return is_file(programs / script) ? programs / script : programs.parent_path() / script;
}

}  // namespace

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
    const LocalStores stores(root, context.limits);
    std::vector<ModuleLayout> projects;
    for (const Path& project : folders) projects.push_back(describe_project(project, root, stores, context));

    const auto command = [&](std::string_view task) {
        return tool_command(root, "gradlew", "gradle", fmt::format("-I {} {}", shell_word(init_script()), task));
    };
    return {BuildTool::gradle, select_projects(std::move(projects), folder), command("test"), command("fikaClasspath")};
}

}  // namespace fika::workspace
