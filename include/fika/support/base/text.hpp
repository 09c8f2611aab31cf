#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "fika/support/base/diagnostics.hpp"
#include "fika/support/base/files.hpp"

namespace fika {

/// The length of the well-formed UTF-8 sequence that starts `text`, or 0.
std::size_t utf8_sequence_length(std::string_view text);
bool is_utf8(std::string_view text);
void append_utf8(std::string& out, char32_t code_point);

/// Text as people save it, made uniform: valid UTF-8, no byte order mark, and `\n` for CRLF and lone CR.
struct Text {
    std::string utf8;   ///< It has U+FFFD for bytes that do not fit the encoding.
    std::string fault;  ///< Like `line 3 is not UTF-8 text`. Empty if all bytes fit.
};

/// Decodes by the byte order mark, else by `encoding`, which is a name that iconv knows, else as UTF-8.
Text decode_text(std::string_view bytes, const std::string& encoding = {});

/// Decodes XML or HTML, which can declare its own encoding.
Text decode_markup(std::string_view bytes);
/// From `encoding="..."` in the XML declaration or `charset=...` in a page's head. Empty if that is UTF-8 or unknown.
std::string declared_encoding(std::string_view markup);

bool is_known_encoding(const std::string& encoding);

/// The encodings of the text that the user wrote.
struct Encodings {
    std::string named;  ///< By `--encoding`, which overrules the build.
    /// The absolute folders of modules and of their sources, each with what the build says, which may be nothing.
    std::vector<std::pair<Path, std::string>> of_folders;

    /// A name that iconv does not know counts as none.
    void add(const Path& folder, const std::string& encoding);
    [[nodiscard]] const std::string& of(const Path& source_file) const;
    /// Bytes that do not fit are a diagnostic, since one file's fault must not cost the whole answer.
    Text decode_source(std::string_view bytes, const Path& source_file, Diagnostics& diagnostics) const;
};

/// Reads a small text file. Pass `Encodings::named`, unless the file's format prescribes UTF-8, as JSON does.
/// Throws InputError, also for bytes that do not fit.
std::string read_text_file(const Path& path, const Limits& limits, const std::optional<std::string>& encoding = {});

struct ListItem {
    std::string text;
    std::size_t line;
};

/// The lines of a hand-written list, trimmed, without blank lines and `#` comments.
std::vector<ListItem> read_list_file(const Path& path, const Limits& limits,
                                     const std::optional<std::string>& encoding = {});

}  // namespace fika
