#include "fika/support/vcs/history.hpp"

#include <algorithm>
#include <map>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"
#include "raw_diff.hpp"

namespace fika::vcs {
namespace {

/// Standards and advisories, whose names have the form of a key.
constexpr std::string_view not_projects[] = {"AES",  "BSD",  "CP",  "CVE", "CWE", "GHSA", "GPL",
                                             "HTTP", "IEEE", "ISO", "JDK", "JEP", "JSR",  "LGPL",
                                             "PKCS", "RFC",  "SHA", "TLS", "UCS", "UTF",  "CRC"};

constexpr std::string_view digit_bytes = "0123456789";
constexpr std::string_view project_bytes = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

}  // namespace

std::string_view issue_key(std::string_view message) {
    for (std::size_t dash = message.find('-', 1); dash != std::string_view::npos; dash = message.find('-', dash + 1)) {
        const std::size_t start = message.find_last_not_of(project_bytes, dash - 1) + 1;
        const std::size_t end = std::min(message.find_first_not_of(digit_bytes, dash + 1), message.size());
        const std::string_view project = message.substr(start, dash - start);
        if (project.size() < 2 || !is_letter(project[0]) || end == dash + 1 || message[dash + 1] == '0') continue;
        if ((start > 0 && is_letter(message[start - 1])) || (end < message.size() && is_letter(message[end]))) continue;
        if (std::ranges::count(not_projects, project) == 0) return message.substr(start, end - start);
    }
    return {};
}

std::vector<Step> issue_history(const Repository& repository, const Range& range) {
    const std::string log = repository.git({"rev-list", "--no-merges", "--topo-order", "--encoding=UTF-8",
                                            "--format=%x00%H%x00%B%x00", range.last_commit(), "^" + range.from, "--"});
    const std::vector<std::string_view> fields = split(log, '\0');
    std::vector<Step> steps;
    std::map<std::string_view, std::size_t> step_of;
    std::string commits;
    for (std::size_t at = 1; at + 1 < fields.size(); at += 3) {
        step_of[fields[at]] = steps.size();
        steps.push_back({std::string(issue_key(fields[at + 1]))});
        commits.append(fields[at]).append("\n");
    }
    if (std::ranges::all_of(steps, &std::string::empty, &Step::issue)) return {};

    const std::string output =
        repository.git({"diff-tree", "--stdin", "--root", "-r", "-z", "--raw", "--no-renames", "--no-abbrev"}, commits);
    const std::vector<std::string_view> items = records(output);
    for (std::size_t at = 0, step = 0; at < items.size(); ++at) {
        if (!items[at].starts_with(':')) {
            step = step_of.at(trim(items[at]));
        } else if (at + 1 < items.size()) {
            steps[step].files.push_back(parse_raw_change(items[at], items[at + 1]).file);
            ++at;
        }
    }
    for (Step& step : steps) pair_renames(step.files);
    if (range.ends_in_work_tree()) steps.insert(steps.begin(), Step{{}, changed_files(repository, {"HEAD"})});
    return steps;
}

}  // namespace fika::vcs
