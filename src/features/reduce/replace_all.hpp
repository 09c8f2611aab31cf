#pragma once

#include <string>
#include <string_view>

namespace fika::reduce {

inline constexpr std::string_view no_break_space = "\xC2\xA0";

inline std::string replace_all(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

}  // namespace fika::reduce
