#include <algorithm>

#include <fmt/core.h>

#include "fika/report/text/reduction.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {
namespace {

struct DiffRow {
    char sign;
    std::string bytes;
};

/// `patch` ends a line at each byte 0x0A, whatever the encoding. So where a byte order mark, UTF-16 or a lone CR is
/// involved, what is kept of one such line can join the next, and shows as added.
std::vector<DiffRow> diff_rows(std::string_view bytes, const std::vector<bool>& is_kept) {
    std::vector<DiffRow> rows;
    std::string pending;
    for (std::size_t start = 0, end = 0; start < bytes.size(); start = end) {
        end = std::min(bytes.find('\n', start), bytes.size() - 1) + 1;
        const std::string line(bytes.substr(start, end - start));
        for (std::size_t at = start; at < end; ++at) {
            if (is_kept[at]) pending += bytes[at];
        }
        const bool is_unchanged = pending == line;
        rows.push_back({is_unchanged ? ' ' : '-', line});
        if (pending.empty() || (!pending.ends_with('\n') && end < bytes.size())) continue;
        if (!is_unchanged) rows.push_back({'+', pending});
        pending.clear();
    }
    return rows;
}

std::string diff_hunks(const std::vector<DiffRow>& rows) {
    constexpr std::size_t context = 3;
    std::vector<bool> is_shown(rows.size());
    for (std::size_t at = 0; at < rows.size(); ++at) {
        if (rows[at].sign == ' ') continue;
        const std::size_t end = std::min(at + context + 1, rows.size());
        for (std::size_t near = at - std::min(at, context); near < end; ++near) is_shown[near] = true;
    }

    std::string text;
    std::size_t old_lines = 0;
    std::size_t new_lines = 0;
    for (std::size_t at = 0; at < rows.size();) {
        const std::size_t old_start = old_lines;
        const std::size_t new_start = new_lines;
        const bool shown = is_shown[at];
        std::string body;
        for (; at < rows.size() && is_shown[at] == shown; ++at) {
            const DiffRow& row = rows[at];
            old_lines += row.sign != '+' ? 1 : 0;
            new_lines += row.sign != '-' ? 1 : 0;
            (body += row.sign) += row.bytes;
            if (!row.bytes.ends_with('\n')) body += "\n\\ No newline at end of file\n";
        }
        // An empty range is named by the line before it.
        const auto range = [](std::size_t start, std::size_t end) {
            return fmt::format("{},{}", start + (end > start ? 1 : 0), end - start);
        };
        if (shown)
            text += fmt::format("@@ -{} +{} @@\n", range(old_start, old_lines), range(new_start, new_lines)) + body;
    }
    return text;
}

}  // namespace

std::string reduction_diff(const reduce::Reduction& reduction, const Path& root) {
    std::string text;
    for (std::size_t at = 0; at < reduction.files.size(); ++at) {
        const reduce::Listing& file = reduction.files[at];
        const std::string hunks = diff_hunks(diff_rows(file.bytes(), file.kept_bytes(reduction.kept[at])));
        const std::string name = source_seen_from(root, file);
        // A tab ends a name that has spaces.
        if (!hunks.empty()) text += fmt::format("--- a/{0}{1}\n+++ b/{0}{1}\n", name, contains(name, " ") ? "\t" : "");
        text += hunks;
    }
    return text;
}

}  // namespace fika::report
