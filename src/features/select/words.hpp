#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::select {

using Words = std::span<const std::string_view>;

inline bool is_one_of(std::string_view text, Words words) { return std::ranges::find(words, text) != words.end(); }

inline bool starts_with_any(std::string_view text, Words words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return text.starts_with(word); });
}

inline bool ends_with_any(std::string_view text, Words words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return text.ends_with(word); });
}

inline bool contains_any(std::string_view text, Words words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return contains(text, word); });
}

/// Whether the last names of `whole` are those of `end`.
inline bool ends_with_path(std::string_view whole, std::string_view end) {
    return whole.ends_with(end) && (whole.size() == end.size() || whole[whole.size() - end.size() - 1] == '/');
}

/// `a.tar` for `x/a.tar.gz`.
inline std::string_view stem_of(std::string_view path) {
    const std::string_view name = after_last(path, '/');
    return name.substr(0, name.rfind('.'));
}

inline constexpr std::string_view source_extensions[] = {".java", ".kt", ".groovy", ".scala"};

}  // namespace fika::select
