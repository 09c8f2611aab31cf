#include "windows_line.hpp"

#include <algorithm>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::process {
namespace {

enum class Splitter : bool { runtime, batch };

/// Backslashes are special only before a quote.
std::string in_quotes(std::string_view word, Splitter splitter) {
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char letter : word) {
        // `cmd.exe` takes `\"` for the end of the quotes. The runtime reads `""` as one quote too.
        if (letter == '"') text.append(backslashes, '\\').append(splitter == Splitter::batch ? "\"" : "\\");
        // Nothing escapes a percent sign here. This puts an empty part of a variable between it and a name.
        if (letter == '%' && splitter == Splitter::batch) text += "%%cd:~,";
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, '\\') + '"';
}

std::string line_of(std::span<const std::string> words, Splitter splitter) {
    const auto is_plain = [](char letter) { return is_letter_or_digit(letter) || contains("+-./:@\\_", {&letter, 1}); };
    std::string line;
    for (const std::string& word : words) {
        if (!line.empty()) line += ' ';
        line += !word.empty() && std::ranges::all_of(word, is_plain) ? word : in_quotes(word, splitter);
    }
    return line;
}

}  // namespace

std::string program_line(std::span<const std::string> words) { return line_of(words, Splitter::runtime); }

std::optional<std::string> batch_line(std::span<const std::string> words) {
    const std::string line = line_of(words, Splitter::batch);
    if (line.find_first_of("\r\n") != std::string::npos) return std::nullopt;
    // No start-up script of the user's, no `!variables!`, and only the outer quotes are dropped.
    return "cmd.exe /d /e:ON /v:OFF /s /c \"" + line + '"';
}

}  // namespace fika::process
