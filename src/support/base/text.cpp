#include "fika/support/base/text.hpp"

#include <iconv.h>

#include <array>
#include <cerrno>

#include "fika/support/base/byte_reader.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::string_view replacement_character = "\xEF\xBF\xBD";

/// Bytes that the encoding does not define become U+FFFD.
std::string convert_to_utf8(std::string_view bytes, const std::string& encoding, std::size_t unit = 1) {
    iconv_t opened = ::iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1) {
        throw InputError("--encoding " + encoding, "this system does not know that encoding",
                         "Use a name that `iconv --list` prints, such as ISO-8859-1 or Shift_JIS");
    }
    const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, ::iconv_close);
    std::string text;
    char* in = const_cast<char*>(bytes.data());  // iconv only reads it.
    std::size_t in_left = bytes.size();
    const auto convert = [&](char** from) {
        std::array<char, 4096> chunk;
        char* out = chunk.data();
        std::size_t out_left = chunk.size();
        const bool stuck = ::iconv(opened, from, &in_left, &out, &out_left) == SIZE_MAX && errno != E2BIG;
        text.append(chunk.data(), out);
        return !stuck;
    };
    while (in_left > 0) {
        if (convert(&in)) continue;
        text += replacement_character;
        const std::size_t skipped = std::min(unit, in_left);
        in += skipped;
        in_left -= skipped;
    }
    convert(nullptr);  // Some converters hold a letter back, in case an accent follows.
    return text;
}

std::string with_bad_bytes_replaced(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) {
        const std::size_t length = utf8_sequence_length(bytes);
        text += length > 0 ? bytes.substr(0, length) : replacement_character;
        bytes.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return text;
}

Text to_utf8(std::string_view bytes, const std::string& encoding) {
    if (bytes.starts_with(utf8_mark)) return {with_bad_bytes_replaced(bytes.substr(utf8_mark.size()))};
    if (bytes.starts_with("\xFF\xFE\0\0"sv)) return {convert_to_utf8(bytes.substr(4), "UTF-32LE", 4)};
    if (bytes.starts_with("\0\0\xFE\xFF"sv)) return {convert_to_utf8(bytes.substr(4), "UTF-32BE", 4)};
    if (bytes.starts_with("\xFF\xFE")) return {convert_to_utf8(bytes.substr(2), "UTF-16LE", 2)};
    if (bytes.starts_with("\xFE\xFF")) return {convert_to_utf8(bytes.substr(2), "UTF-16BE", 2)};
    // Without a mark, UTF-16 still shows in the zero half of its first two characters.
    if (bytes.size() >= 4 && bytes.size() % 2 == 0) {
        const auto halves = [&](std::size_t zero, std::size_t other) {
            return bytes[zero] == 0 && bytes[zero + 2] == 0 && bytes[other] != 0 && bytes[other + 2] != 0;
        };
        if (halves(1, 0)) return {convert_to_utf8(bytes, "UTF-16LE", 2)};
        if (halves(0, 1)) return {convert_to_utf8(bytes, "UTF-16BE", 2)};
    }
    if (is_utf8(bytes)) return {std::string(bytes)};
    return {convert_to_utf8(bytes, encoding.empty() ? "WINDOWS-1252" : encoding), encoding.empty()};
}

void normalise_line_ends(std::string& text) {
    std::size_t out = text.find('\r');
    if (out == std::string::npos) return;
    for (std::size_t in = out; in < text.size(); ++in) {
        const bool carriage_return = text[in] == '\r';
        if (carriage_return && text[in + 1] == '\n') continue;
        text[out++] = carriage_return ? '\n' : text[in];
    }
    text.resize(out);
}

}  // namespace

std::size_t utf8_sequence_length(std::string_view text) {
    const auto byte = [&](std::size_t at) { return at < text.size() ? static_cast<unsigned char>(text[at]) : 0U; };
    const auto follows = [&](std::size_t at, unsigned low = 0x80, unsigned high = 0xBF) {
        return byte(at) >= low && byte(at) <= high;
    };
    const unsigned lead = byte(0);
    if (lead < 0x80) return text.empty() ? 0 : 1;
    if (lead < 0xC2 || lead > 0xF4) return 0;
    if (lead < 0xE0) return follows(1) ? 2 : 0;
    // The second byte's range rules out overlong forms, surrogates, and values past U+10FFFF.
    if (lead < 0xF0) return follows(1, lead == 0xE0 ? 0xA0 : 0x80, lead == 0xED ? 0x9F : 0xBF) && follows(2) ? 3 : 0;
    return follows(1, lead == 0xF0 ? 0x90 : 0x80, lead == 0xF4 ? 0x8F : 0xBF) && follows(2) && follows(3) ? 4 : 0;
}

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        const bool eight_ascii =
            text.size() >= 8 && (load<std::uint64_t, std::endian::native>(text.data()) & 0x8080808080808080U) == 0;
        const std::size_t length = eight_ascii ? 8 : utf8_sequence_length(text);
        if (length == 0) return false;
        text.remove_prefix(length);
    }
    return true;
}

void append_utf8(std::string& out, char32_t code_point) {
    const unsigned trailing = code_point < 0x80 ? 0 : code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
    constexpr std::array<unsigned, 4> leads{0x00, 0xC0, 0xE0, 0xF0};
    out += static_cast<char>(leads[trailing] | code_point >> (6 * trailing));
    for (unsigned left = trailing; left > 0; --left) {
        out += static_cast<char>(0x80U | (code_point >> (6 * (left - 1)) & 0x3FU));
    }
}

Text decode_text(std::string_view bytes, const std::string& encoding) {
    Text text = to_utf8(bytes, encoding);
    normalise_line_ends(text.utf8);
    return text;
}

void check_encoding(const std::string& encoding) { convert_to_utf8({}, encoding); }

std::string read_text_file(const Path& path, const Limits& limits) {
    std::string text = decode_text(read_file(path, limits.source_size).view()).utf8;
    if (text.find('\0') != std::string::npos) throw InputError(path, "it is not a text file", "Check the path");
    // DOS tools end a file with Ctrl-Z.
    if (text.ends_with('\x1A')) text.pop_back();
    return text;
}

std::vector<ListItem> read_list_file(const Path& path, const Limits& limits) {
    const std::string text = read_text_file(path, limits);
    std::vector<ListItem> items;
    std::size_t number = 0;
    for (std::string_view line : split(text, '\n')) {
        ++number;
        line = trim(line.substr(0, std::min(line.find(" #"), line.find("\t#"))));
        // Joined files bring their marks along.
        if (line.starts_with(utf8_mark)) line = trim(line.substr(utf8_mark.size()));
        if (!line.empty() && line[0] != '#') items.push_back({std::string(line), number});
    }
    return items;
}

}  // namespace fika
