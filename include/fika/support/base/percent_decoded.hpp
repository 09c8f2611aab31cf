#pragma once

#include <charconv>
#include <string>
#include <string_view>

namespace fika {

/// A part of a URL. A `%` that starts no escape stays.
inline std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned code = 0;
        const bool is_escape = text[at] == '%' && at + 2 < text.size() &&
                               std::from_chars(&text[at + 1], &text[at + 1] + 2, code, 16).ptr == &text[at + 1] + 2;
        decoded += is_escape ? static_cast<char>(code) : text[at];
        if (is_escape) at += 2;
    }
    return decoded;
}

}  // namespace fika
