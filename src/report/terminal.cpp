#include "fika/report/terminal.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/support/base/text.hpp"

namespace fika::report {
namespace {

/// C0 and C1 controls, and the marks that reverse the direction of text.
bool is_control(std::string_view character) {
    if (character.size() == 1) return character[0] < ' ' || character[0] == '\x7F';
    const auto within = [&](std::string_view first, std::string_view last) {
        return character >= first && character <= last;
    };
    return within("\xC2\x80", "\xC2\x9F") ||
           (character.starts_with("\xE2\x80") && character[2] >= '\xAA' && character[2] <= '\xAE') ||
           (character.starts_with("\xE2\x81") && character[2] >= '\xA6' && character[2] <= '\xA9');
}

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

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const std::size_t length = utf8_sequence_length(text);
        const std::string_view character = text.substr(0, std::max<std::size_t>(length, 1));
        if (length > 0 && !is_control(character)) {
            safe += character;
        } else {
            for (const char byte : character) safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
        }
        text.remove_prefix(character.size());
    }
    return safe;
}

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

std::string percentage(std::size_t part, std::size_t whole) {
    const std::size_t permille = whole == 0 ? 1000 : part * 1000 / whole;
    return fmt::format("{}.{}%", permille / 10, permille % 10);
}

}  // namespace fika::report
