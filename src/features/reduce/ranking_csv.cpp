#include <libfccp/csv.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include "fika/features/reduce/ranking.hpp"
#include "fika/support/base/ascii.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"

namespace fika::reduce {
namespace {

using Cells = std::vector<std::string>;

constexpr std::string_view row_remedy = "Write rows like com/foo/Bar.java,12,0.87 or com.foo.Bar#12,0.87";

template <char separator>
Cells split_row(std::string row) try {
    using Quoting = io::double_quote_escape<separator, '"'>;
    Cells cells;
    for (char *rest = row.data(), *begin = nullptr, *end = nullptr; rest != nullptr;) {
        io::detail::chop_next_column<Quoting>(rest, begin, end);
        io::trim_chars<' ', '\t'>::trim(begin, end);
        Quoting::unescape(begin, end);
        // GZoltar does not quote the commas between a method's parameters.
        const std::string_view last = cells.empty() ? std::string_view() : after_last(cells.back(), ')');
        if (contains(last, "#") && contains(last, "(")) {
            (cells.back() += separator) += begin;
        } else {
            cells.emplace_back(trim(begin));
        }
    }
    return cells;
} catch (const io::error::escaped_string_not_closed&) {
    return {};
}

/// A comma may be a decimal mark, so any other separator goes first.
Cells split_row(const std::string& row) {
    for (const Cells& cells : {split_row<';'>(row), split_row<'\t'>(row), split_row<'|'>(row), split_row<','>(row)}) {
        if (std::ranges::count_if(cells, [](const std::string& cell) { return !cell.empty(); }) > 1) return cells;
    }
    return {std::string(trim(row))};
}

std::optional<double> parse_number(std::string_view cell) {
    const bool is_percentage = cell.ends_with('%');
    if (is_percentage) cell = trim(cell.substr(0, cell.size() - 1));
    if (cell.starts_with('+')) cell.remove_prefix(1);
    const std::string text = replaced(cell, ',', '.');
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    // Formulas like DStar divide by zero: 0/0 for a line that nothing ran, n/0 for the most suspicious.
    if (std::isnan(value)) return 0;
    constexpr double highest = 1e9;
    return std::clamp(is_percentage ? value / 100 : value, -highest, highest);
}

/// Spreadsheets may write 12 as `12.0`, and 1204 as `1,204`.
std::optional<Line> parse_line(std::string_view cell) {
    for (const std::string_view zeros : {".0", ",0", ".00", ",00"}) {
        if (cell.ends_with(zeros)) cell.remove_suffix(zeros.size());
    }
    std::string digits(cell);
    if (digits.size() > 4 && contains(",.' ", cell.substr(digits.size() - 4, 1))) digits.erase(digits.size() - 4, 1);
    Line line = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), line);
    if (error != std::errc() || end != digits.data() + digits.size() || line == 0) return std::nullopt;
    return line;
}

/// Which cells hold what. Without a `line`, the place ends in it.
struct Columns {
    std::size_t place = 0;
    std::optional<std::size_t> line;
    std::size_t score = 0;
};

std::optional<Columns> columns_in_header(Cells cells) {
    for (std::string& cell : cells) {
        cell = lower_case(cell);
        if (cell.find_first_of("./") != std::string::npos) return std::nullopt;
    }
    const auto column_named = [&](std::initializer_list<std::string_view> words) -> std::optional<std::size_t> {
        for (const std::string_view word : words) {
            const auto found =
                std::ranges::find_if(cells, [&](const std::string& cell) { return contains(cell, word); });
            if (found != cells.end()) return found - cells.begin();
        }
        return std::nullopt;
    };
    const auto place = column_named({"file", "path", "class", "statement", "name", "line"});
    const auto line = column_named({"line"});
    const auto score = column_named({"susp", "score", "ochiai"});
    if (!place || !score || place == score) return std::nullopt;
    Columns columns{*place, line, *score};
    if (line == place) columns.line.reset();
    return columns;
}

std::optional<Columns> columns_by_position(Cells cells) {
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    const auto place = static_cast<std::size_t>(
        std::ranges::find_if(cells, [](const std::string& cell) { return !cell.empty(); }) - cells.begin());
    if (cells.size() == place + 2) return Columns{place, std::nullopt, place + 1};
    if (cells.size() == place + 3) return Columns{place, place + 1, place + 2};
    return std::nullopt;
}

/// With `file` as the row spells it.
std::optional<RankedLine> parse_row(const Cells& cells, const Columns& columns) {
    if (cells.size() <= std::max({columns.place, columns.score, columns.line.value_or(0)})) return std::nullopt;
    std::string_view place = cells[columns.place];
    std::optional<Line> line;
    if (columns.line) {
        line = parse_line(cells[*columns.line]);
    } else if (const std::size_t mark = place.find_last_of("#:"); mark != std::string_view::npos) {
        line = parse_line(place.substr(mark + 1));
        place = place.substr(0, mark);
    }
    const std::optional<double> score = parse_number(cells[columns.score]);
    if (!line || !score || place.empty()) return std::nullopt;
    return RankedLine{std::string(place.substr(0, place.find('#'))), *line, *score};
}

}  // namespace

Ranking read_ranking(const Path& file, const FileFinder& find_file, const Context& context) {
    const std::string text = read_text_file(file, context.limits, context.encodings.named);
    std::vector<RankedLine> lines;
    std::optional<Columns> header;
    std::size_t rows = 0;
    std::size_t number = 0;
    for (const std::string_view row : split(text, '\n')) {
        const std::string location = fmt::format("{}:{}", file.native(), ++number);
        if (row.find_first_not_of(" \t,;|\"") == std::string_view::npos || trim(row).starts_with('#')) continue;
        const Cells cells = split_row(std::string(row));
        if (const std::optional<Columns> named = columns_in_header(cells)) {
            header = named;
            continue;
        }
        const std::optional<Columns> columns = header ? header : columns_by_position(cells);
        std::optional<RankedLine> line;
        if (columns) line = parse_row(cells, *columns);
        if (!line) {
            // Titles, notes and headers in other words name no file of the project.
            const auto names_file = [&](const std::string& cell) {
                return find_file(cell.substr(0, cell.find_first_of("#:,"))).has_value();
            };
            if (std::ranges::any_of(cells, names_file)) {
                throw InputError(location, "the row has no line number and score", std::string(row_remedy));
            }
            if (rows > 0 || header) context.diagnostics.add("unread-ranking-row", location, "it is left out");
            continue;
        }
        ++rows;
        if (std::optional<std::string> path = find_file(line->file)) {
            line->file = std::move(*path);
            lines.push_back(std::move(*line));
        } else {
            context.diagnostics.add("unknown-ranked-file", file,
                                    line->file + " names no one file of the project, so its rows are left out");
        }
    }
    if (lines.empty()) throw InputError(file, "it ranks no line of the project", std::string(row_remedy));
    return rank(std::move(lines));
}

}  // namespace fika::reduce
