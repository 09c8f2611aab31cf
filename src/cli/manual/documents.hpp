#pragma once

#include <algorithm>

#include "command.hpp"
#include "fika/support/base/strings.hpp"

/// What the build makes from the commands' descriptions of themselves.
namespace fika::cli {

using Usages = std::vector<Usage>;

std::string man_page(const Usages& commands);
std::string bash_completion(const Usages& commands);
std::string zsh_completion(const Usages& commands);

inline bool is_operand(const Flag& flag) { return !flag.names.starts_with('-'); }
inline bool is_repeatable(const Flag& flag) { return std::holds_alternative<Flag::List*>(flag.target); }

}  // namespace fika::cli
