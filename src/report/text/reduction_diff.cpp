#include <algorithm>
#include <dtl/dtl.hpp>

#include <fmt/core.h>

#include "fika/report/text/commands.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {
namespace {

/// With their ends. `patch` ends a line at each byte 0x0A, whatever the encoding.
std::vector<std::string_view> patch_lines(std::string_view bytes) {
    std::vector<std::string_view> lines;
    for (; !bytes.empty(); bytes.remove_prefix(lines.back().size())) {
        lines.push_back(bytes.substr(0, std::min(bytes.find('\n'), bytes.size()) + 1));
    }
    return lines;
}

std::string diff_hunks(std::string_view before, std::string_view after) {
    dtl::Diff<std::string_view> diff(patch_lines(before), patch_lines(after));
    diff.compose();
    diff.composeUnifiedHunks();
    std::string text;
    for (auto hunk : diff.getUniHunks()) {
        // An empty range is named by the line before it.
        text += fmt::format("@@ -{},{} +{},{} @@\n", hunk.a, hunk.b, hunk.d > 0 ? hunk.c : hunk.c - 1, hunk.d);
        hunk.change.insert(hunk.change.begin(), hunk.common[0].begin(), hunk.common[0].end());
        for (const auto& [line, edit] : hunk.change) {
            (text += edit.type == dtl::SES_ADD ? '+' : edit.type == dtl::SES_DELETE ? '-' : ' ') += line;
            if (!line.ends_with('\n')) text += "\n\\ No newline at end of file\n";
        }
    }
    return text;
}

}  // namespace

std::string reduction_diff(const reduce::Reduction& reduction, const Path& root) {
    std::string text;
    for (std::size_t at = 0; at < reduction.files.size(); ++at) {
        const reduce::Listing& file = reduction.files[at];
        const std::string hunks = diff_hunks(file.bytes(), file.bytes(reduction.kept[at]));
        const std::string name = source_seen_from(root, file);
        // A tab ends a name that has spaces.
        if (!hunks.empty()) text += fmt::format("--- a/{0}{1}\n+++ b/{0}{1}\n", name, contains(name, " ") ? "\t" : "");
        text += hunks;
    }
    return text;
}

}  // namespace fika::report
