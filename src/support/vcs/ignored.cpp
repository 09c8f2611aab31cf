#include "fika/support/vcs/ignored.hpp"

#include <charconv>
#include <chrono>
#include <cstdint>

#include "fika/support/base/strings.hpp"

namespace fika::vcs {
namespace {

std::chrono::sys_seconds time_of_commit(const Repository& repository, const std::string& commit) {
    const std::string line = repository.git({"rev-list", "--max-count=1", "--timestamp", commit, "--"});
    std::int64_t seconds = 0;
    std::from_chars(line.data(), line.data() + line.size(), seconds);
    return std::chrono::sys_seconds(std::chrono::seconds(seconds));
}

}  // namespace

std::vector<std::string> ignored_files_since(const Repository& repository, const std::string& commit,
                                             const std::function<bool(std::string_view)>& is_wanted) {
    const std::string output =
        repository.git({"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"});
    std::vector<std::string> files;
    for (const std::string_view path : records(output)) {
        if (!is_wanted(path)) continue;
        if (!path.ends_with('/')) {
            files.emplace_back(path);
            continue;
        }
        for (const std::string& name : list_files_below(repository.root() / path)) {
            if (std::string file = std::string(path) + name; is_wanted(file)) files.push_back(std::move(file));
        }
    }
    if (files.empty()) return files;
    sort_unique(files);
    const std::chrono::sys_seconds start = time_of_commit(repository, commit);
    std::erase_if(files, [&](const std::string& file) {
        std::error_code error;
        const auto written = last_write_time(repository.root() / file, error);
        return error || !is_file(repository.root() / file) || std::chrono::file_clock::to_sys(written) < start;
    });
    return files;
}

}  // namespace fika::vcs
