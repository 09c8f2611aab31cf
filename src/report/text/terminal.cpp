#include "fika/report/text/terminal.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace fika::report {
namespace {

std::size_t visible_width(std::string_view cell) {
    std::size_t width = 0;
    for (std::size_t at = 0; at < cell.size(); ++at) {
        if (cell[at] == '\x1B') {
            at = std::min(cell.find('m', at), cell.size());
        } else if ((static_cast<unsigned char>(cell[at]) & 0xC0U) != 0x80) {
            ++width;
        }
    }
    return width;
}

}  // namespace

std::string Style::paint(std::string_view code, std::string_view text) const {
    return colour ? fmt::format("\x1B[{}m{}\x1B[0m", code, text) : std::string(text);
}

std::string format_table(const std::vector<std::vector<std::string>>& rows, std::string_view alignment,
                         std::string_view indent) {
    std::vector<std::size_t> widths(alignment.size());
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], visible_width(row[column]));
    }
    std::string text;
    for (const auto& row : rows) {
        text += indent;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(widths[column] - visible_width(row[column]), ' ');
            text += (alignment[column] == '>' ? padding + row[column] : row[column] + padding) + "  ";
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

}  // namespace fika::report
