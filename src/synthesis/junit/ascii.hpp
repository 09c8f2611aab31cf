#pragma once

#include <string>
#include <string_view>

namespace fika::junit {

/// With `\uXXXX` for all that is not ASCII, so that javac reads it alike in every encoding.
std::string to_ascii(std::string_view text);

/// `text` as one line that cannot end a comment early, and holds no Unicode escape.
std::string comment_text(std::string_view text);

}  // namespace fika::junit
