#include <fmt/core.h>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"
#include "line_report.hpp"
#include "markup.hpp"

namespace fika::coverage {
namespace {

/// The lines from `SF` to `end_of_record`.
class LcovRecord {
public:
    explicit LcovRecord(std::string_view path) : file_{.path = replaced(path, '\\', '/')} {}

    /// False if the fields are not those of the key. Other keys, such as the totals, are passed over.
    bool add(std::string_view key, std::string_view fields) {
        if (key == "FNDA") add_method(fields);
        if (key != "DA" && key != "BRDA") return true;
        const std::vector<std::string_view> parts = split(fields, ',');
        const std::optional<std::uint32_t> line = number_in(parts.front());
        if (!line || parts.size() < 2) return false;
        const std::string_view count = trim(key == "DA" ? parts[1] : parts.back());
        const std::optional<bool> is_hit = key == "BRDA" && count == "-" ? false : is_above_zero(count);
        if (!is_hit) return false;
        (key == "DA" ? file_.lines[*line].is_hit : branches_[{*line, before_last(fields, ',')}]) |= *is_hit;
        return true;
    }

    FileHits finish() && {
        for (const auto& [branch, is_taken] : branches_) {
            const auto line = file_.lines.find(branch.first);
            if (line == file_.lines.end()) continue;
            ++line->second.branches;
            line->second.branches_taken += is_taken ? 1U : 0U;
        }
        sort_unique(file_.classes);
        return std::move(file_);
    }

private:
    /// Bazel, which measures with JaCoCo, is known by its names: `1,shop/Till::add (I)V`.
    void add_method(std::string_view fields) {
        const std::size_t comma = fields.find(',');
        const std::size_t colons = fields.find("::", comma);
        const std::size_t space = fields.find(" (", colons);
        if (space == std::string_view::npos || fields.ends_with(')')) return;
        file_.marking = Marking::jacoco;
        file_.methods.push_back({file_.classes.emplace_back(fields.substr(comma + 1, colons - comma - 1)),
                                 std::string(fields.substr(colons + 2, space - colons - 2)),
                                 std::string(fields.substr(space + 1)), is_above_zero(fields.substr(0, comma))});
    }

    FileHits file_;
    std::map<std::pair<classfile::Line, std::string_view>, bool> branches_;
};

bool is_lcov(const Buffer& contents) {
    const std::string head = opening_text(contents);
    for (const std::string_view line : split(head, '\n')) {
        const std::string_view entry = trim(line);
        if (!entry.empty() && !entry.starts_with('#')) return entry.starts_with("TN:") || entry.starts_with("SF:");
    }
    return false;
}

}  // namespace

std::vector<FileHits> parse_lcov(std::string_view bytes) {
    const std::string text = decode_text(bytes).utf8;
    std::vector<FileHits> files;
    std::optional<LcovRecord> record;
    std::size_t number = 0;
    for (const std::string_view line : split(text, '\n')) {
        ++number;
        const std::string_view entry = trim(line);
        const std::string_view key = entry.substr(0, entry.find(':'));
        const std::string_view fields = trim(entry.substr(std::min(key.size() + 1, entry.size())));
        if (key == "SF") {
            if (record) throw FormatError(fmt::format("the record before line {} is cut off", number));
            record.emplace(fields);
        } else if (record && key == "end_of_record") {
            files.push_back(std::move(*record).finish());
            record.reset();
        } else if (record ? !record->add(key, fields) : key == "DA") {
            throw FormatError(fmt::format("line {} is not a line's number and a count, in a file's record", number));
        }
    }
    if (record) throw FormatError("it is cut off");
    return files;
}

const Format lcov{
    .extensions = {".info", ".dat", ".lcov"},
    .has_usual_name = [](std::string_view) { return false; },
    .recognises = is_lcov,
    .read = read_lines_with<parse_lcov>,
    .may_be_converted = true,
};

}  // namespace fika::coverage
