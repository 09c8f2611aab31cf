#pragma once

#include "fika/input/source/java_text.hpp"
#include "fika/input/source/outline.hpp"

/// For Kotlin, what `outline.hpp` and `java_text.hpp` give for Java. Each accepts any text.
namespace fika::source {

/// A property is a field with a name, and its text has its accessors. A class's header is its primary constructor.
/// Local functions are methods of the class around them. A member's mentions are all its words, as names of methods.
Outline parse_kotlin_outline(std::string_view text);

std::vector<Import> kotlin_imports(std::string_view text);

std::vector<std::uint32_t> kotlin_commentable_lines(std::string_view text);

}  // namespace fika::source
