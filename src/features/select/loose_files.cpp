#include "loose_files.hpp"

#include <algorithm>

#include "class_facts.hpp"
#include "statements.hpp"
#include "words.hpp"

namespace fika::select {
namespace {

constexpr std::string_view settings_extensions[] = {".xml", ".yml", ".yaml", ".properties", ".json", ".conf"};
/// What these hold is read from the class path, or is code.
constexpr std::string_view packed_folders[] = {"/target/",         "/build/",     "/main/resources/",
                                               "/test/resources/", "/main/java/", "/test/java/"};
constexpr std::string_view build_scripts[] = {"pom.xml", "build.gradle", "build.gradle.kts"};

/// Where the tests of a module run, from the top of the repository.
Path working_folder(const Layout& layout, const program::Module& module) {
    return module.folder.empty() ? "." : module.folder.lexically_relative(layout.repository());
}

/// As git writes it. Empty for the top of the repository, and for what lies outside.
std::string git_path(const Path& path) {
    std::string text = path.lexically_normal();
    if (text.ends_with('/')) text.pop_back();
    return text == "." || text.starts_with("..") || text.starts_with('/') ? "" : text;
}

std::vector<Path> scripts_above(const Path& module, const Layout& layout) {
    std::vector<Path> scripts;
    for (Path folder = module;; folder = folder.parent_path()) {
        for (const std::string_view name : build_scripts) {
            if (is_file(layout.repository() / folder / name)) scripts.push_back(folder / name);
        }
        if (git_path(folder).empty()) return scripts;
    }
}

/// Adds the file of settings that a string may name, and the folder in which it looks for those.
void add_settings_places(std::string_view text, std::vector<std::string_view>& places) {
    constexpr std::string_view too_wide[] = {".", "src", "src/main", "src/test"};
    const bool is_file_name = ends_with_any(text, settings_extensions);
    if ((!is_file_name && !contains(text, "src/")) || text.ends_with("pom.xml")) return;
    text = after_last(text, ':');
    if (is_file_name) places.push_back(text);
    const std::size_t computed = text.find_first_of("\1*%{");
    if (is_file_name || computed != std::string_view::npos || text.ends_with('/'))
        text = before_last(text.substr(0, computed), '/');
    if (!text.empty() && !ends_with_any(text, too_wide)) places.push_back(text);
}

/// The words with a slash, less any variable at their start and any pattern at their end.
std::vector<std::string_view> paths_in_script(std::string_view text) {
    constexpr std::string_view not_before_paths[] = {"<", "<module>", "<subproject>"};
    std::vector<std::string_view> paths;
    for (std::size_t end = 0; end < text.size(); ++end) {
        const std::size_t start = end;
        end = std::min(text.find_first_of(" \t\r\n<>\"'(),={}", start), text.size());
        std::string_view word = text.substr(start, end - start);
        if (!contains(word, "/") || ends_with_any(text.substr(0, start), not_before_paths)) continue;
        if (word.starts_with('$') || word.starts_with('/')) word.remove_prefix(word.find('/') + 1);
        word = word.substr(0, word.find_first_of("*$"));
        if (word.find_first_not_of("./") != std::string_view::npos) paths.push_back(word);
    }
    return paths;
}

}  // namespace

std::vector<std::string> loose_settings(const program::Program& program, const Layout& layout, const Workers& workers) {
    const auto classes = program.classes();
    const auto named = workers.map(classes.size(), [&](std::size_t at) {
        std::vector<std::string_view> texts;
        for_each_utf8(classes[at]->file().pool, [&](std::string_view text) { add_settings_places(text, texts); });
        return texts;
    });
    std::vector<std::string> places;
    for (std::size_t at = 0; at < classes.size(); ++at) {
        for (const std::string_view text : named[at])
            places.push_back(git_path(working_folder(layout, program[classes[at]->module()]) / text));
    }
    for (std::size_t at = 0; at < program.module_count(); ++at) {
        for (const std::string_view name : names_with(Meaning::suite_file))
            places.push_back(git_path(working_folder(layout, program[program::ModuleId(at)]) / name));
    }
    sort_unique(places);

    std::vector<std::string> files;
    const auto is_packed = [](const std::string& path) { return contains_any('/' + path + '/', packed_folders); };
    for (const std::string& place : places) {
        if (place.empty() || is_packed(place)) continue;
        if (is_file(layout.repository() / place)) files.push_back(place);
        if (!is_folder(layout.repository() / place)) continue;
        for (const std::string& name : list_files_below(layout.repository() / place))
            files.push_back(Path(place) / name);
    }
    std::erase_if(
        files, [&](const std::string& path) { return is_packed(path) || !ends_with_any(path, settings_extensions); });
    sort_unique(files);
    return files;
}

std::vector<std::string> build_scripts_of(const program::Program& program, const Layout& layout) {
    std::vector<std::string> scripts;
    for (std::size_t at = 0; at < program.module_count(); ++at) {
        for (const Path& script : scripts_above(working_folder(layout, program[program::ModuleId(at)]), layout))
            scripts.push_back(script.lexically_normal());
    }
    sort_unique(scripts);
    return scripts;
}

BuildInputs::BuildInputs(const program::Program& program, const Layout& layout, const Limit& limit) {
    for (std::size_t at = 0; at < program.module_count(); ++at) {
        const Path module = working_folder(layout, program[program::ModuleId(at)]);
        for (const Path& file : scripts_above(module, layout)) {
            const Buffer script = read_file(layout.repository() / file, limit);
            // A path in a parent's script may start from the parent or from the module.
            for (const std::string_view path : paths_in_script(script.view()))
                paths_.insert(paths_.end(), {git_path(module / path), git_path(file.parent_path() / path)});
        }
    }
    sort_unique(paths_);
}

bool BuildInputs::holds(std::string_view path) const {
    for (; !path.empty(); path = before_last(path, '/')) {
        if (std::ranges::binary_search(paths_, path)) return true;
    }
    return false;
}

}  // namespace fika::select
