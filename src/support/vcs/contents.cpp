#include "fika/support/vcs/contents.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::vcs {
namespace {

/// Takes the next answer of `cat-file --batch`: a line `ID blob SIZE`, the bytes, and a line end.
std::string_view take_blob(std::string_view& output, const Version& version) {
    const std::string_view header = first_line(output);
    const std::string_view digits = after_last(header, ' ');
    std::size_t size = 0;
    if (std::from_chars(digits.begin(), digits.end(), size).ec != std::errc() ||
        header.size() + size + 2 > output.size()) {
        throw InputError(version.path, "this clone lacks a version of it that the range needs, as a partial clone does",
                         "Run `git log -p FROM..TO >/dev/null` first, which fetches it, or clone without --filter");
    }
    const std::string_view bytes = output.substr(header.size() + 1, size);
    output.remove_prefix(header.size() + size + 2);
    return bytes;
}

/// A line of input to `cat-file` cannot hold a path with a line end.
bool fits_on_a_line(const Version& version) { return version.object.find_first_of("\r\n") == std::string::npos; }

}  // namespace

std::vector<std::string> read_versions(const Repository& repository, std::span<const Version> versions,
                                       const Limit& limit) {
    std::string wanted;
    for (const Version& version : versions) {
        if (!version.object.empty() && fits_on_a_line(version)) wanted += version.object + '\n';
    }
    // A failure shows as an answer that is missing, which names the file.
    const std::string output =
        wanted.empty() ? "" : repository.attempt({"cat-file", "--batch", "--buffer"}, wanted).out;
    std::string_view rest = output;
    std::vector<std::string> contents;
    for (const Version& version : versions) {
        if (!version.exists()) {
            contents.emplace_back();
        } else if (version.object.empty()) {
            contents.emplace_back(read_file(repository.root() / version.path, limit).view());
        } else if (fits_on_a_line(version)) {
            contents.emplace_back(take_blob(rest, version));
        } else {
            contents.push_back(repository.git({"cat-file", "blob", version.object}));
        }
        limit.check(contents.back().size(), version.path);
    }
    return contents;
}

std::vector<Version> files_with_words(const Repository& repository, const Range& range,
                                      std::span<const std::string_view> extensions,
                                      std::span<const std::string> words) {
    std::vector<std::string> command{
        "grep",       "-z",          "--files-with-matches", "--fixed-strings",         "--text",
        "--no-color", "--full-name", "--no-textconv",        "--no-recurse-submodules", "-f",
        "-"};
    command.push_back(range.ends_in_work_tree() ? "--untracked" : range.to);
    command.emplace_back("--");
    for (const std::string_view extension : extensions) command.push_back(fmt::format("*{}", extension));
    std::string patterns;
    for (const std::string& word : words) patterns += word + '\n';

    const process::Captured result = repository.attempt(std::move(command), patterns);
    const bool found_none = result.exit.kind == process::Exit::Kind::exited && result.exit.code == 1;
    // Git goes on past a file that it cannot read.
    if ((!result.exit.succeeded() && !found_none) || contains(result.err, "error: ")) repository.fail(result);
    std::vector<Version> files;
    for (const std::string_view name : records(result.out)) {
        files.push_back(range.ends_in_work_tree()
                            ? Version{std::string(name)}
                            : Version{std::string(name.substr(range.to.size() + 1)), std::string(name)});
    }
    if (range.ends_in_work_tree()) {
        // With --untracked, git passes over tracked files that an ignore rule matches.
        command = {"ls-files", "-z", "--cached", "--ignored", "--exclude-standard", "--"};
        for (const std::string_view extension : extensions) command.push_back(fmt::format("*{}", extension));
        const std::string ignored = repository.git(std::move(command));
        for (const std::string_view name : records(ignored)) {
            const bool is_new = std::ranges::count(files, name, &Version::path) == 0;
            if (is_new && is_file(repository.root() / name)) files.push_back({std::string(name)});
        }
    }
    std::ranges::sort(files, {}, &Version::path);
    return files;
}

std::vector<std::string> symbolic_links(const Repository& repository) {
    const std::string index = repository.git({"ls-files", "-z", "--stage"});
    std::vector<std::string> links;
    for (const std::string_view entry : records(index)) {
        if (entry.starts_with("120000 ")) links.emplace_back(entry.substr(entry.find('\t') + 1));
    }
    return links;
}

}  // namespace fika::vcs
