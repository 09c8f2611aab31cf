#include "fika/synthesis/junit/literals.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"

namespace fika::junit {
namespace {

std::string unicode_escape(char16_t unit) { return fmt::format("\\u{:04x}", static_cast<unsigned>(unit)); }

std::string escaped_unit(char16_t unit, char quote) {
    switch (unit) {
        case '\n': return "\\n";
        case '\r': return "\\r";
        case '\t': return "\\t";
        case '\\': return "\\\\";
        default: break;
    }
    if (unit == static_cast<char16_t>(quote)) return {'\\', quote};
    return unit < ' ' || unit > '~' ? unicode_escape(unit) : std::string(1, static_cast<char>(unit));
}

template <typename Integer>
std::string integer_text(std::uint64_t bits, std::string_view box, std::string_view suffix) {
    const auto value = static_cast<Integer>(bits);
    if (value == std::numeric_limits<Integer>::max()) return fmt::format("{}.MAX_VALUE", box);
    if (value == std::numeric_limits<Integer>::min()) return fmt::format("{}.MIN_VALUE", box);
    return fmt::format("{}{}", value, suffix);
}

template <typename Real>
std::string real_text(Real value, std::string_view box, std::string_view suffix) {
    if (std::isnan(value)) return fmt::format("{}.NaN", box);
    if (std::isinf(value)) return fmt::format("{}.{}_INFINITY", box, value > 0 ? "POSITIVE" : "NEGATIVE");
    std::array<char, 32> buffer{};
    std::string text(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value).ptr);
    if (text.find_first_of(".e") == std::string::npos) text += ".0";
    return text.append(suffix);
}

bool is_keyword(std::string_view word) {
    constexpr std::string_view keywords =
        " _ abstract assert boolean break byte case catch char class const continue default do double else enum extends"
        " false final finally float for goto if implements import instanceof int interface long native new null package"
        " private protected public return short static strictfp super switch synchronized this throw throws transient"
        " true try var void volatile while yield ";
    return contains(keywords, fmt::format(" {} ", word));
}

}  // namespace

std::u16string utf16_units(std::string_view text) {
    std::u16string units;
    while (!text.empty()) {
        const auto lead = static_cast<unsigned char>(text[0]);
        auto length = static_cast<std::size_t>(std::countl_one(lead));
        if (length < 2 || length > 4 || length > text.size()) length = 1;
        char32_t point = length == 1 ? lead : lead & (0x7FU >> length);
        for (const char next : text.substr(1, length - 1)) point = point << 6U | (static_cast<char32_t>(next) & 0x3FU);
        text.remove_prefix(length);
        if (point > 0xFFFF) {
            units += static_cast<char16_t>(0xD800 + ((point - 0x10000) >> 10U));
            point = 0xDC00 + (point & 0x3FFU);
        }
        units += static_cast<char16_t>(point);
    }
    return units;
}

std::string utf8_text(std::u16string_view text) {
    std::string bytes;
    for (std::size_t at = 0; at < text.size(); ++at) {
        char32_t code = text[at];
        if (code >> 10U == 0x36 && at + 1 < text.size() && text[at + 1] >> 10U == 0x37) {
            code = (code - 0xD7C0) << 10U | (text[++at] & 0x3FFU);
        }
        append_utf8(bytes, code);
    }
    return bytes;
}

std::string to_ascii(std::string_view text) {
    std::string ascii;
    for (const char16_t unit : utf16_units(text)) {
        ascii += unit > '~' ? unicode_escape(unit) : std::string(1, static_cast<char>(unit));
    }
    return ascii;
}

std::string comment_text(std::string_view text) {
    std::string line;
    for (const char16_t unit : utf16_units(text)) {
        if ((unit == 'u' && line.ends_with('\\')) || (unit == '/' && line.ends_with('*'))) line += ' ';
        line += unit < ' ' ? ' ' : unit > '~' ? '?' : static_cast<char>(unit);
    }
    return line;
}

std::string primitive_text(std::string_view type, std::uint64_t bits) {
    switch (type[0]) {
        case 'Z': return bits != 0 ? "true" : "false";
        case 'B': return fmt::format("(byte) {}", static_cast<int>(static_cast<std::int8_t>(bits)));
        case 'S': return fmt::format("(short) {}", static_cast<std::int16_t>(bits));
        case 'C': return fmt::format("'{}'", escaped_unit(static_cast<char16_t>(bits), '\''));
        case 'J': return integer_text<std::int64_t>(bits, "Long", "L");
        case 'F': return real_text(std::bit_cast<float>(static_cast<std::uint32_t>(bits)), "Float", "f");
        case 'D': return real_text(std::bit_cast<double>(bits), "Double", "");
        default: return integer_text<std::int32_t>(bits, "Integer", "");
    }
}

std::string string_text(std::string_view text) {
    std::string literal(1, '"');
    for (const char16_t unit : utf16_units(text)) literal += escaped_unit(unit, '"');
    return literal += '"';
}

std::string identifier(std::string_view text) {
    std::string name(text);
    std::erase_if(name, [](char c) { return !is_letter_or_digit(c) && c != '_'; });
    if (name.empty()) return "unnamed";
    if (is_digit(name[0])) name.insert(name.begin(), '_');
    if (is_keyword(name)) name += '_';
    return name;
}

}  // namespace fika::junit
