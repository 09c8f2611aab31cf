#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace fika::source {

/// All of Java text that a compiler heeds, as views into it: words, literals, `++`, `--` and single symbols.
std::vector<std::string_view> code_tokens(std::string_view text);

/// Whether they are the same code. The margin of a text block is layout too.
bool same_tokens(std::span<const std::string_view> first, std::span<const std::string_view> second);

}  // namespace fika::source
