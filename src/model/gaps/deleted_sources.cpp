#include "deleted_sources.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "fika/support/base/strings.hpp"

namespace fika::gaps {
namespace {

/// Tools that write bytecode name the file of the class that they started from, or none.
const program::Class* written_class(const std::string& path, std::span<const program::Class* const> classes) {
    const auto found = std::ranges::find_if(classes, [&](const program::Class* type) {
        if (type->file().source_file.empty() || type->access().is_synthetic() || contains(type->name(), "$"))
            return false;
        return !path.ends_with(".java") || type->name() == before_last(path, '.');
    });
    return found == classes.end() || !workspace::is_jvm_source(path) ? nullptr : *found;
}

/// A later job of a pipeline may get the classes without the generated sources that lay beside them.
bool has_whole_output(const workspace::Module& module) {
    return is_folder(module.output / "maven-status") || is_folder(module.output / "tmp") ||
           is_folder(module.output / "generated") || is_folder(module.output / "generated-sources");
}

/// What lies in the output folder was generated.
bool was_input(const std::string& inputs, const std::string& path) {
    return std::ranges::any_of(split(inputs, '\n'), [&](std::string_view line) {
        return line.ends_with('/' + path) && contains(line, "/src/") && !contains(line, "/generated") && !is_file(line);
    });
}

/// Whether a file of the set declares the package of `path`, or the one above that, or one below either.
bool is_near_a_source(std::string_view path, std::span<const SourceFile> files) {
    const std::string_view package = before_last(path, '/');
    const std::string start = std::string(contains(package, "/") ? before_last(package, '/') : package) + '/';
    return package.empty() ||
           std::ranges::any_of(files, [&](const SourceFile& file) { return file.path.starts_with(start); });
}

}  // namespace

void DeletedSources::report(const SourceSet& set, std::span<const SourceFile> files) {
    const workspace::Module& module = *set.described();
    if (module.sources.empty() && module.test_sources.empty() && !is_folder(module.folder / "src")) return;
    std::set<std::string_view> present;
    for (const SourceFile& file : files) present.insert(file.path);
    std::optional<std::string> inputs;
    for (const auto& [path, classes] : set.by_source()) {
        const program::Class* type = present.contains(path) ? nullptr : written_class(path, classes);
        if (type == nullptr) continue;
        if (!inputs) inputs = read_compiler_inputs(module, context_.limits);
        if (!was_compiled_here(set, files, path, *inputs) || is_elsewhere(set, path, classes)) continue;
        const Path file = Path(set.view()[type->artifact()].root.location()) / (std::string(type->name()) + ".class");
        Gap gap = set.stale(file, fmt::format("its source {} is gone", after_last(path, '/')), classes);
        gap.remedy = "Clean the project, then build and test it again";
        context_.diagnostics.add(std::move(gap));
    }
}

bool DeletedSources::was_compiled_here(const SourceSet& set, std::span<const SourceFile> files, const std::string& path,
                                       const std::string& inputs) const {
    const workspace::Module& module = *set.described();
    if (was_input(inputs, path)) return true;
    // Maven's plugins for the other languages list no inputs, and never delete a class.
    if (build_.tool == workspace::BuildTool::maven && !path.ends_with(".java"))
        return set.is_tests() || is_near_a_source(path, files);
    if (!has_whole_output(module)) return false;
    // Maven's plugins also unpack libraries among the classes, but hardly into a package of the module.
    const auto has_package = [&](const Path& root) { return is_folder(root / before_last(path, '/')); };
    return build_.tool == workspace::BuildTool::gradle || std::ranges::any_of(module.sources, has_package) ||
           std::ranges::any_of(module.test_sources, has_package);
}

bool DeletedSources::is_elsewhere(const SourceSet& set, const std::string& path,
                                  std::span<const program::Class* const> classes) {
    if (!everywhere_) list_sources();
    const auto [first, last] = everywhere_->equal_range(std::string(after_last(path, '/')));
    return std::any_of(first, last, [&](const auto& file) {
        const std::string text = decode_text(map_file(file.second).view()).utf8;
        if (!contains(text, replaced(before_last(path, '/'), '/', '.'))) return false;
        // Two modules can compile one file, or each have their own of that name.
        const auto holds_it = [&](const workspace::Module& module) {
            return lies_in(file.second, module.folder / "src");
        };
        return std::ranges::none_of(build_.modules, holds_it) || misfit_of(text, path, classes, set.view()).empty();
    });
}

void DeletedSources::list_sources() {
    everywhere_.emplace();
    std::error_code error;
    constexpr auto options = std::filesystem::directory_options::skip_permission_denied;
    for (std::filesystem::recursive_directory_iterator at(build_.root, options, error), end; !error && at != end;
         at.increment(error)) {
        const std::string name = Path(at->path()).filename();
        if (name.starts_with('.') || name == "node_modules") at.disable_recursion_pending();
        if (workspace::is_jvm_source(name) && is_file(at->path())) everywhere_->emplace(name, at->path());
    }
}

}  // namespace fika::gaps
