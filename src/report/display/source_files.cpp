#include "fika/report/display/source_files.hpp"

#include "fika/model/program/module_of.hpp"

namespace fika::report {

FileId SourceFiles::add(program::MethodId method) {
    const program::Class& type = *program_[method].owner;
    FileId& known = of_class_[type.id()];
    if (known) return known;
    // Two modules may each have a file of one name in one package.
    FileId& file = by_path_[std::to_string(type.artifact().index()) + ':' + type.source_path()];
    if (!file) file = classes_.add(&type);
    return known = file;
}

std::string SourceFiles::qualified_path(FileId file) const {
    const std::string module(qualifier_of(program_, *classes_[file]));
    return (module.empty() ? "" : module + ':') + package_path(file);
}

std::optional<std::string> repository_path(const source::SourceFile& file, const std::vector<Path>& roots) {
    std::error_code error;
    const Path real = std::filesystem::canonical(file.location, error);
    if (error) return std::nullopt;
    for (Path folder = real; folder.has_relative_path();) {
        folder = folder.parent_path();
        // A file in a linked work tree or a submodule, else a folder.
        if (exists(folder / ".git", error)) return real.lexically_relative(folder);
    }
    for (const Path& root : roots) {
        Path relative = real.lexically_relative(std::filesystem::canonical(root, error));
        if (!error && *relative.begin() != "..") return relative;
    }
    return std::nullopt;
}

}  // namespace fika::report
