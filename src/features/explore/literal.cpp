#include "literal.hpp"

#include <bit>
#include <charconv>

#include <fmt/core.h>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/junit/literals.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "fika/synthesis/symbolic/exploration.hpp"

namespace fika::explore {
namespace {

using sequence::Statement;

[[noreturn]] void reject(std::string_view text, std::string_view type) {
    throw FormatError(fmt::format("`{}` is no value of the type {}", text, symbolic::simple_name(type)));
}

template <typename Number, typename... Base>
std::optional<Number> whole_number(std::string_view text, Base... base) {
    Number value{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base...);
    if (error != std::errc() || end != text.end()) return std::nullopt;
    return value;
}

std::u16string unquoted(std::string_view text, std::string_view type) {
    if (text.size() < 2 || text.back() != text[0]) reject(text, type);
    const std::u16string raw = junit::utf16_units(text.substr(1, text.size() - 2));
    std::u16string units;
    for (std::size_t at = 0; at < raw.size(); ++at) {
        if (raw[at] != '\\') {
            units += raw[at];
        } else if (const std::size_t known = std::u16string_view(u"btnfr0\"'\\").find(raw[++at]);
                   known != std::string::npos) {
            units += std::u16string_view(u"\b\t\n\f\r\0\"'\\", 9)[known];
        } else if (raw[at] == 'u' && at + 4 < raw.size()) {
            const std::optional<std::uint16_t> unit =
                whole_number<std::uint16_t>(junit::utf8_text(raw.substr(at + 1, 4)), 16);
            if (!unit) reject(text, type);
            units += static_cast<char16_t>(*unit);
            at += 4;
        } else {
            reject(text, type);
        }
    }
    return units;
}

Statement parse_primitive(std::string_view text, std::string_view type) {
    if (type == "Z" && (text == "true" || text == "false"))
        return sequence::integer_literal(type, text == "true" ? 1 : 0);
    if (type == "C" && text.starts_with('\'') && unquoted(text, type).size() == 1) {
        return sequence::integer_literal(type, unquoted(text, type)[0]);
    }
    std::string digits(text);
    std::erase(digits, '_');
    if (type == "F" || type == "D") {
        if (!digits.empty() && contains("fFdD", digits.substr(digits.size() - 1))) digits.pop_back();
        if (const auto value = whole_number<float>(digits); value && type == "F")
            return sequence::float_literal(*value);
        if (const auto value = whole_number<double>(digits); value && type == "D")
            return sequence::double_literal(*value);
        reject(text, type);
    }
    if (type == "J" && (digits.ends_with('L') || digits.ends_with('l'))) digits.pop_back();
    if (digits.starts_with("0x") && type != "Z") {
        // As in Java, it may fill the sign bit.
        const auto bits = whole_number<std::uint64_t>(std::string_view(digits).substr(2), 16);
        const unsigned width = type == "J" ? 64 : type == "I" ? 32 : type == "B" ? 8 : 16;
        if (bits && std::cmp_less_equal(std::bit_width(*bits), width))
            return sequence::integer_literal(type, static_cast<std::int64_t>(*bits));
    }
    const std::optional<std::int64_t> value = whole_number<std::int64_t>(digits);
    if (!value || type == "Z") reject(text, type);
    Statement narrowed = sequence::integer_literal(type, *value);
    if (static_cast<std::int64_t>(narrowed.bits) != *value) reject(text, type);
    return narrowed;
}

/// What Java would take the literal for.
std::string_view natural_type(std::string_view text) {
    if (text.starts_with('\'')) return "C";
    if (text == "true" || text == "false") return "Z";
    if (text.ends_with('L')) return "J";
    if (text.starts_with("0x")) return "I";
    if (text.ends_with('f') || text.ends_with('F')) return "F";
    return text.find_first_of(".eEd") != std::string_view::npos ? "D" : "I";
}

Statement parse_single(const sequence::Types& types, std::string_view text, std::string_view type) {
    if (sequence::is_primitive(type)) return parse_primitive(text, type);
    if (text == "null") return sequence::null_of(type);
    if (text.starts_with('"') && types.is_subtype(sequence::string_type, type)) {
        return sequence::string_literal(junit::utf8_text(unquoted(text, type)));
    }
    if (const program::Class* owner = types.find(type)) {
        for (const classfile::FieldInfo& field : owner->file().fields) {
            if (field.name == after_last(text, '.') && field.access.is_static() &&
                types.converts(field.descriptor, type)) {
                return sequence::get_static({owner->name(), field.name, field.descriptor});
            }
        }
    }
    const std::string_view held =
        sequence::is_primitive(sequence::unboxed(type)) ? sequence::unboxed(type) : natural_type(text);
    if (!types.converts(held, type)) reject(text, type);
    return parse_primitive(text, held);
}

}  // namespace

std::vector<std::string_view> split_outside_literals(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    std::size_t start = 0;
    int depth = 0;
    char quote = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (quote != 0) {
            if (letter == '\\') ++at;
            if (letter == quote) quote = 0;
        } else if (letter == '"' || letter == '\'') {
            quote = letter;
        } else if (letter == separator && depth == 0) {
            pieces.push_back(trim(text.substr(start, at - start)));
            start = at + 1;
        } else {
            depth += letter == '{' || letter == '(' ? 1 : letter == '}' || letter == ')' ? -1 : 0;
        }
    }
    if (!pieces.empty() || !trim(text).empty()) pieces.push_back(trim(text.substr(start)));
    return pieces;
}

sequence::Sequence parse_value(const sequence::Types& types, std::string_view text, std::string_view type) {
    sequence::Sequence code;
    if (!type.starts_with('[') || !text.starts_with('{') || !text.ends_with('}')) {
        code.add(parse_single(types, text, type));
        return code;
    }
    std::vector<sequence::Variable> elements;
    for (const std::string_view element : split_outside_literals(text.substr(1, text.size() - 2), ',')) {
        code.append(parse_value(types, element, type.substr(1)));
        elements.push_back(code.size() - 1);
    }
    code.add(sequence::array_of(type, std::move(elements)));
    return code;
}

}  // namespace fika::explore
