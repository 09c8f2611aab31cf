#include "fika/support/base/text.hpp"

#include <iconv.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>

#include <fmt/core.h>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/byte_reader.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::string_view replacement_character = "\xEF\xBF\xBD";

/// UTF-32LE comes first, since its mark starts with that of UTF-16LE.
constexpr std::pair<std::string_view, const char*> byte_order_marks[] = {{"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                                                         {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                                                         {"\xFF\xFE", "UTF-16LE"},
                                                                         {"\xFE\xFF", "UTF-16BE"},
                                                                         {utf8_mark, "UTF-8"}};

bool means_utf8(const std::string& encoding) {
    return encoding.empty() || lower_case(encoding) == "utf-8" || lower_case(encoding) == "utf8";
}

/// Null if iconv does not know the encoding.
std::unique_ptr<void, int (*)(iconv_t)> open_converter(const std::string& encoding) {
    iconv_t opened = ::iconv_open("UTF-8", encoding.c_str());
    return {reinterpret_cast<std::intptr_t>(opened) == -1 ? nullptr : opened, ::iconv_close};
}

/// Appends to `text` until the end of `bytes`, or the first that does not fit. Returns the rest.
std::string_view convert(iconv_t converter, std::string_view bytes, std::string& text) {
    char* in = const_cast<char*>(bytes.data());  // iconv only reads it.
    std::size_t in_left = bytes.size();
    const auto convert_chunk = [&](char** from) {
        std::array<char, 4096> chunk;
        char* out = chunk.data();
        std::size_t out_left = chunk.size();
        const bool stuck = ::iconv(converter, from, &in_left, &out, &out_left) == SIZE_MAX && errno != E2BIG;
        text.append(chunk.data(), out);
        return !stuck;
    };
    while (in_left > 0 && convert_chunk(&in)) continue;
    if (in_left == 0) convert_chunk(nullptr);  // Some converters hold a letter back, in case an accent follows.
    return {in, in_left};
}

/// Returns the text, and where in it the first replacement character stands for bytes that do not fit.
std::pair<std::string, std::size_t> to_utf8(std::string_view bytes, const std::string& encoding) {
    if (means_utf8(encoding) && is_utf8(bytes)) return {std::string(bytes), std::string::npos};
    // The iconv of glibc would let values past U+10FFFF through.
    if (means_utf8(encoding)) return {utf8::replace_invalid(bytes), utf8::find_invalid(bytes)};
    const auto converter = open_converter(encoding);
    if (!converter) throw FormatError("this system does not know the encoding " + encoding);
    std::string text;
    std::size_t first_misfit = std::string::npos;
    while (!(bytes = convert(converter.get(), bytes, text)).empty()) {
        first_misfit = std::min(first_misfit, text.size());
        text += replacement_character;
        bytes.remove_prefix(1);
    }
    return {std::move(text), first_misfit};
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
    const std::string_view head = text.substr(0, 4);
    auto end = head.begin();
    if (utf8::find_invalid(head.begin(), head.end()) != end) utf8::unchecked::next(end);
    return static_cast<std::size_t>(end - head.begin());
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
    utf8::unchecked::append(code_point, std::back_inserter(out));
}

Text decode_text(std::string_view bytes, const std::string& encoding) {
    std::string name = encoding.empty() ? "UTF-8" : encoding;
    for (const auto& [mark, marked_encoding] : byte_order_marks) {
        if (!bytes.starts_with(mark)) continue;
        name = marked_encoding;
        bytes.remove_prefix(mark.size());
        break;
    }
    auto [text, misfit] = to_utf8(bytes, name);
    // No text has a zero, but UTF-16 that is read as something else has many.
    misfit = std::min(misfit, text.find('\0'));
    std::string fault;
    if (misfit != std::string::npos) {
        std::string before = text.substr(0, misfit);
        normalise_line_ends(before);
        fault = fmt::format("line {} is not {} text", std::ranges::count(before, '\n') + 1, name);
    }
    normalise_line_ends(text);
    return {std::move(text), std::move(fault)};
}

Text decode_markup(std::string_view bytes) { return decode_text(bytes, declared_encoding(bytes)); }

std::string declared_encoding(std::string_view markup) {
    const std::string_view head = markup.substr(0, markup.starts_with("<?xml") ? markup.find('>') : 1024);
    const std::size_t key = std::min(head.find("encoding="), head.find("charset="));
    if (key == std::string_view::npos) return {};
    std::string_view value = head.substr(head.find('=', key) + 1);
    if (value.starts_with('"') || value.starts_with('\'')) value.remove_prefix(1);
    const std::string name(value.substr(0, value.find_first_of("\"'; />")));
    // A declaration that could be read byte by byte is not in UTF-16, whatever it says.
    return !means_utf8(name) && !lower_case(name).starts_with("utf-16") && is_known_encoding(name) ? name : "";
}

bool is_known_encoding(const std::string& encoding) { return means_utf8(encoding) || open_converter(encoding); }

void Encodings::add(const Path& folder, const std::string& encoding) {
    std::error_code ignored;
    of_folders.emplace_back(canonical(folder, ignored), is_known_encoding(encoding) ? encoding : "");
}

const std::string& Encodings::of(const Path& source_file) const {
    const auto has_encoding = [](const auto& entry) { return !means_utf8(entry.second); };
    if (!named.empty() || std::ranges::none_of(of_folders, has_encoding)) return named;
    const std::string* encoding = &named;
    std::error_code ignored;
    const Path file = weakly_canonical(absolute(source_file, ignored), ignored);
    std::size_t depth = 0;
    for (const auto& [folder, its_encoding] : of_folders) {
        if (folder.native().size() <= depth || !lies_in(file, folder)) continue;
        depth = folder.native().size();
        encoding = &its_encoding;
    }
    return *encoding;
}

Text Encodings::decode_source(std::string_view bytes, const Path& source_file, Diagnostics& diagnostics) const {
    Text text = decode_text(bytes, of(source_file));
    if (!text.fault.empty())
        diagnostics.add("wrong-encoding", source_file, text.fault + ". Name its encoding with --encoding");
    return text;
}

std::string read_text_file(const Path& path, const Limits& limits, const std::optional<std::string>& encoding) {
    Text text = decode_text(read_file(path, limits.source_size).view(), encoding.value_or(""));
    if (!text.fault.empty()) {
        throw InputError(path, text.fault,
                         encoding ? "Check the path, and save the file as UTF-8 or name its encoding with --encoding"
                                  : "Check the path, and save the file as UTF-8");
    }
    // DOS tools end a file with Ctrl-Z.
    if (text.utf8.ends_with('\x1A')) text.utf8.pop_back();
    return std::move(text.utf8);
}

std::vector<ListItem> read_list_file(const Path& path, const Limits& limits,
                                     const std::optional<std::string>& encoding) {
    const std::string text = read_text_file(path, limits, encoding);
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
