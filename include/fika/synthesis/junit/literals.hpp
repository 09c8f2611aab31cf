#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace fika::junit {

/// Between a Java string's chars and UTF-8. Unlike strict UTF-8, these let a lone surrogate through, and a stray byte
/// stands for itself.
std::u16string utf16_units(std::string_view text);
std::string utf8_text(std::u16string_view text);

/// `5L`, `(byte) 1`, `'a'`, `Double.NaN`: an expression of exactly the primitive `type`, which is a descriptor.
std::string primitive_text(std::string_view type, std::uint64_t bits);

/// In quotes, and in ASCII.
std::string string_text(std::string_view text);

/// With `\uXXXX` for all that is not ASCII, so that javac reads it alike in every encoding.
std::string to_ascii(std::string_view text);

/// `text` as one line that cannot end a comment early, and holds no Unicode escape.
std::string comment_text(std::string_view text);

std::string capitalised(std::string_view word);

/// `text` without what a Java name cannot hold, and never a keyword.
std::string identifier(std::string_view text);

/// `csvCodec` for `com.foo.CsvCodec`, `bytes` for `byte[]`. `type` is a descriptor.
std::string variable_name_for(std::string_view type);

}  // namespace fika::junit
