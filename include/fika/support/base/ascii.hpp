#pragma once

#include <string>
#include <string_view>

// Unlike <cctype>, these take any byte of UTF-8, and heed no locale.
namespace fika {

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool is_upper(char byte) { return byte >= 'A' && byte <= 'Z'; }
constexpr bool is_lower(char byte) { return byte >= 'a' && byte <= 'z'; }
constexpr bool is_letter(char byte) { return is_upper(byte) || is_lower(byte); }
constexpr bool is_letter_or_digit(char byte) { return is_letter(byte) || is_digit(byte); }

/// Of a Java name. Every byte beyond ASCII passes for part of a letter.
constexpr bool is_name_byte(char byte) {
    return is_letter_or_digit(byte) || byte == '_' || byte == '$' || static_cast<unsigned char>(byte) >= 0x80;
}

constexpr char to_lower(char byte) { return is_upper(byte) ? static_cast<char>(byte - 'A' + 'a') : byte; }
constexpr char to_upper(char byte) { return is_lower(byte) ? static_cast<char>(byte - 'a' + 'A') : byte; }

inline std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& byte : result) byte = to_lower(byte);
    return result;
}

}  // namespace fika
