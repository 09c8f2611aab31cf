#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fika/support/base/files.hpp"

namespace fika {

/// The length of the well-formed UTF-8 sequence that starts `text`, or 0.
std::size_t utf8_sequence_length(std::string_view text);
bool is_utf8(std::string_view text);
void append_utf8(std::string& out, char32_t code_point);

/// Text as people save it, made uniform: valid UTF-8, no byte order mark, and `\n` for CRLF and lone CR.
struct Text {
    std::string utf8;
    bool guessed = false;  ///< It was not Unicode and no encoding was given, so it was read as Windows-1252.
};

/// A byte order mark decides, then UTF-8 or UTF-16 if the bytes are that, then `encoding`, an iconv name.
Text decode_text(std::string_view bytes, const std::string& encoding = {});

/// Throws InputError if the system does not know the encoding.
void check_encoding(const std::string& encoding);

/// Reads and decodes a small text file. Throws InputError, also for a binary file.
std::string read_text_file(const Path& path, const Limits& limits);

struct ListItem {
    std::string text;
    std::size_t line;
};

/// The lines of a hand-written list, trimmed, without blank lines and `#` comments.
std::vector<ListItem> read_list_file(const Path& path, const Limits& limits);

}  // namespace fika
