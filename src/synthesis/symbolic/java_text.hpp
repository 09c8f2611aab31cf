#pragma once

#include <span>
#include <string>
#include <vector>

#include "term.hpp"

namespace fika::symbolic {

/// As a Java expression over the inputs' names. Where it grows long, `...` stands for parts of it.
std::string java_text(Term term);
/// The same, with a constant written as a char.
std::string java_text_of_char(Term term);

/// The conditions that say something, each once. The bounds that a loop puts on one value become one or two.
std::vector<std::string> readable_conditions(std::span<const Term> conditions);

}  // namespace fika::symbolic
