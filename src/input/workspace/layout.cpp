#include "layout.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/input/archive/container.hpp"
#include "fika/input/workspace/compiled_sources.hpp"
#include "fika/input/workspace/wrapper.hpp"
#include "fika/support/base/shell.hpp"
#include "paths.hpp"

namespace fika::workspace {
namespace {

std::vector<Dependency> libraries_in(const Path& application, const Limits& limits) {
    std::vector<Dependency> libraries;
    const archive::SharedContainer container = archive::Opener(limits).open(application);
    for (const archive::Entry& entry : container->entries()) {
        if ((entry.name.starts_with("BOOT-INF/lib") || entry.name.starts_with("WEB-INF/lib")) &&
            entry.name.ends_with(".jar")) {
            libraries.push_back({container->location_of(entry), scope_of_packed(entry.name)});
        }
    }
    return libraries;
}

/// Installed, the folder lies beside `bin/`; in a build tree, beside the executable. Empty if it is in neither place.
Path shared_file(std::string_view name) {
    const Path programs = platform::own_executable().parent_path();
    for (const Path& prefix : {programs, programs.parent_path()}) {
        if (Path file = prefix / "share/fika-api-finder" / name; !programs.empty() && is_file(file)) return file;
    }
    return {};
}

}  // namespace

std::string describing_command(BuildTool tool, const Path& root, std::string_view step) {
    const bool is_maven = tool == BuildTool::maven;
    const Path helper = shared_file(is_maven ? "fika-classpath.jar" : "fika-classpath.init.gradle");
    // An executable that came alone has the same files in it, and `record` hands them to the build.
    std::string command = helper.empty() ? "fika-api-finder record -- " : "";
    for (const std::string& word : launcher(tool, find_wrapper(tool, root, root), root)) command += word + ' ';
    if (helper.empty()) {
        command += is_maven ? "verify" : "test";
    } else {
        command += is_maven ? fmt::format("{} -Dmaven.ext.class.path={}", step, shell_word(helper))
                            : fmt::format("-I {} {}", shell_word(helper), step);
    }
    return root == resolved(".") ? command : fmt::format("(cd {} && {})", shell_word(root), command);
}

void add_sources(std::vector<Path>& sources, const Path& folder) {
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator at(folder, error), end; !error && at != end;
         at.increment(error)) {
        // The iterator does not follow links.
        const auto list_linked = [&] { return list_files_below(at->path()); };
        const bool is_linked_folder = at->is_symlink(error) && is_folder(at->path());
        if (is_linked_folder ? std::ranges::any_of(read_or_report(list_linked, [](const InputError&) {}), is_jvm_source)
                             : is_jvm_source(Path(at->path()).native())) {
            add_folder(sources, folder);
            return;
        }
    }
}

void add_usual_sources(std::vector<Path>& sources, const Path& folder, std::string_view source_set) {
    for (const char* language : {"java", "kotlin", "groovy", "scala"}) {
        add_sources(sources, folder / "src" / source_set / language);
    }
}

std::vector<Dependency> packaged_libraries(const Path& folder, const Context& context) {
    std::vector<Path> files = list_folder(folder);
    std::erase_if(files, [](const Path& file) {
        return !(has_extension(file, ".jar") || has_extension(file, ".war")) || !is_file(file);
    });
    // The archives of earlier versions stay until the next clean.
    std::ranges::stable_sort(files, std::greater(), modified_at);
    for (const Path& file : files) {
        const auto report = [&](const InputError& error) {
            context.diagnostics.add("unreadable-dependency", error.location(),
                                    error.cause() + "; any libraries in it count as missing");
        };
        auto libraries = read_or_report([&] { return libraries_in(file, context.limits); }, report);
        if (!libraries.empty()) return libraries;
    }
    return {};
}

}  // namespace fika::workspace
