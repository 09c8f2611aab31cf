#include "fika/execution/buildtool/scratch_copy.hpp"

#include "fika/support/base/error.hpp"

namespace fika::buildtool {

namespace fs = std::filesystem;

Path path_below(const Path& root, const Path& path) {
    std::error_code error;
    const Path relative = Path(fs::weakly_canonical(fs::absolute(path, error), error)).lexically_relative(root);
    return relative.empty() || *relative.begin() == ".." ? Path() : relative;
}

ScratchCopy::ScratchCopy(const Path& root, const std::function<Treatment(const Path&)>& treatment_of)
    : name_(Path("copy") / root.filename()) {
    try {
        fs::create_directories(path());
        for (auto entry = fs::recursive_directory_iterator(root); entry != fs::recursive_directory_iterator();
             ++entry) {
            const Path copy = path() / Path(entry->path()).lexically_relative(root);
            const Treatment treatment = treatment_of ? treatment_of(entry->path()) : Treatment::copy;
            if (entry->path() == folder_.path() || treatment != Treatment::copy) {
                entry.disable_recursion_pending();
                if (treatment == Treatment::link) fs::create_symlink(entry->path(), copy);
                if (treatment == Treatment::follow) fs::copy(entry->path(), copy, fs::copy_options::recursive);
            } else if (entry->is_symlink()) {
                const Path inside = path_below(root, entry->path());
                fs::create_symlink(inside.empty() ? Path(fs::weakly_canonical(entry->path())) : path() / inside, copy);
            } else if (entry->is_directory()) {
                fs::create_directory(copy);
            } else if (entry->is_regular_file()) {
                fs::copy_file(entry->path(), copy);
                // Builds tell by these times what is up to date.
                fs::last_write_time(copy, entry->last_write_time());
            }
        }
    } catch (const fs::filesystem_error& error) {
        throw InputError(error.path1().empty() ? root : Path(error.path1()),
                         "it cannot be copied: " + system_message(error.code()),
                         "Make it readable, or set TMPDIR to a folder with more room");
    }
}

void ScratchCopy::replace(const Path& relative, std::string_view bytes) const {
    if (path_below(path(), (path() / relative).parent_path()).empty()) {
        throw InputError(relative, "a command has made its folder a link that leads out of the copy",
                         "Use commands that leave the sources in place");
    }
    std::error_code ignored;
    fs::remove(path() / relative, ignored);
    folder_.write(name_ / relative, bytes);
}

void ScratchCopy::remove_class(const Path& type) const {
    const Path folder = (path() / type).parent_path();
    if (path_below(path(), folder).empty()) return;
    const std::string name = type.filename();
    for (const Path& file : list_folder(folder)) {
        const std::string stem = file.stem();
        std::error_code ignored;
        if (file.extension() == ".class" && (stem == name || stem.starts_with(name + '$'))) fs::remove(file, ignored);
    }
}

}  // namespace fika::buildtool
