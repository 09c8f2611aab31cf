#pragma once

#include <algorithm>
#include <string>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/platform/system.hpp"

namespace fika {

/// As one word of a shell command.
inline std::string shell_word(const std::string& text) {
    const auto is_plain = [](char letter) { return is_letter_or_digit(letter) || contains("/._-+:", {&letter, 1}); };
    if (!text.empty() && std::ranges::all_of(text, is_plain)) return text;
    // No name of a file there holds a quote.
    if (platform::on_windows && !contains(text, "\"")) return '"' + text + '"';
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
    return word + '\'';
}

}  // namespace fika
