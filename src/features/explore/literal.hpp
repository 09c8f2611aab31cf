#pragma once

#include <vector>

#include "fika/synthesis/sequence/types.hpp"

namespace fika::explore {

/// At each `separator` outside quotes, braces and parentheses. No piece has space around it.
std::vector<std::string_view> split_outside_literals(std::string_view text, char separator);

/// Code that yields a value of the type with this descriptor, from a Java literal, an array in braces or the name of a
/// static field of the type. Throws FormatError.
sequence::Sequence parse_value(const sequence::Types& types, std::string_view text, std::string_view type);

}  // namespace fika::explore
