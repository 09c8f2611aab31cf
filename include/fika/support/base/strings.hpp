#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace fika {

std::string_view trim(std::string_view text);

/// Keeps empty pieces: `a,,b` has three.
std::vector<std::string_view> split(std::string_view text, char separator);

std::string replaced(std::string_view text, char from, char to);

inline std::string_view first_line(std::string_view text) { return text.substr(0, text.find('\n')); }

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// What follows the last `separator`, or everything.
inline std::string_view after_last(std::string_view text, char separator) {
    return text.substr(text.rfind(separator) + 1);
}

/// What precedes the last `separator`, or nothing.
inline std::string_view before_last(std::string_view text, char separator) {
    const std::size_t at = text.rfind(separator);
    return text.substr(0, at == std::string_view::npos ? 0 : at);
}

/// `1 class`, `1,204 classes`.
std::string counted(std::size_t count, std::string_view singular, std::string_view plural = {});

/// `1,204`.
std::string with_commas(std::size_t count);

template <typename Value>
void sort_unique(std::vector<Value>& values) {
    std::sort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace fika
