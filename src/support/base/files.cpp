#include "fika/support/base/files.hpp"

#include <algorithm>
#include <array>
#include <cerrno>

#include "fika/support/base/error.hpp"
#include "fika/support/platform/file.hpp"

namespace fika {
namespace {

[[noreturn]] void throw_unreadable(const std::filesystem::filesystem_error& error) {
    const int number = error.code().default_error_condition().value();
    const char* remedy = "Check that the file can be read";
    if (number == ENOENT || number == ENOTDIR) remedy = "Check the path, or build the project first";
    if (number == EISDIR) remedy = "Name a file, not a folder";
    if (number == ELOOP) remedy = "Remove the links that lead to each other, or name the folder that they stand for";
    throw InputError(Path(error.path1()), system_message(error.code()), remedy);
}

Buffer read_to_end(const platform::InputFile& file, const Path& path, const Limit& limit) {
    std::string bytes;
    std::array<char, 16384> chunk{};
    while (const std::size_t count = file.read_some(chunk.data(), chunk.size())) {
        limit.check(bytes.size() + count, path.native());
        bytes.append(chunk.data(), count);
    }
    return Buffer::copy_of(bytes);
}

}  // namespace

bool is_file(const Path& path) {
    std::error_code ignored;
    return is_regular_file(path, ignored);
}

bool is_folder(const Path& path) {
    std::error_code ignored;
    return is_directory(path, ignored);
}

Path resolved(const Path& path) {
    std::error_code error;
    const Path whole = absolute(path, error);
    Path result = weakly_canonical(whole, error);
    if (error) result = whole.lexically_normal();
    return result.has_filename() ? result : result.parent_path();
}

bool lies_in(const Path& path, const Path& folder) {
    const std::string_view text = path.native();
    const std::string_view start = folder.native();
    return text.starts_with(start) &&
           (text.size() == start.size() || text[start.size()] == '/' || start.ends_with('/'));
}

Buffer map_file(const Path& path) try {
    const platform::InputFile file(path);
    const std::size_t size = file.size();
    if (size == 0) return read_to_end(file, path, Limits().nested_jar_size);
    const std::shared_ptr<const char> mapping = file.map(size);
    return {mapping, {mapping.get(), size}};
} catch (const std::filesystem::filesystem_error& error) {
    throw_unreadable(error);
}

Buffer read_file(const Path& path, const Limit& limit) try {
    const platform::InputFile file(path);
    const std::size_t size = file.size();
    limit.check(size, path.native());
    if (size == 0) return read_to_end(file, path, limit);
    return Buffer::filled(size, [&](char* out) {
        for (std::size_t done = 0; done < size;) {
            const std::size_t count = file.read_some(out + done, size - done);
            if (count == 0) throw InputError(path, "it shrank while being read", "Wait for the build to finish");
            done += count;
        }
    });
} catch (const std::filesystem::filesystem_error& error) {
    throw_unreadable(error);
}

std::vector<Path> list_folder(const Path& folder) {
    std::vector<Path> paths;
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        paths.push_back(at->path());
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

std::vector<std::string> list_files_below(const Path& folder, std::vector<std::string>* broken_links) try {
    platform::Listing listing = platform::files_below(folder);
    std::sort(listing.files.begin(), listing.files.end());
    std::sort(listing.broken_links.begin(), listing.broken_links.end());
    if (broken_links != nullptr)
        broken_links->insert(broken_links->end(), listing.broken_links.begin(), listing.broken_links.end());
    return std::move(listing.files);
} catch (const std::filesystem::filesystem_error& error) {
    throw_unreadable(error);
}

}  // namespace fika
