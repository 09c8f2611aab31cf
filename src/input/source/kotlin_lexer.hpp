#pragma once

#include <vector>

#include "lexer.hpp"

namespace fika::source {

struct KotlinToken : Token {
    bool in_template = false;  ///< It is code within a string, and comes before the token of that string.
};

/// Unlike Java's, comments nest, strings hold code, and names can be quoted. It accepts any text.
std::vector<KotlinToken> kotlin_tokens(std::string_view text);

/// A name without its backticks.
std::string_view unquoted(std::string_view word);

}  // namespace fika::source
