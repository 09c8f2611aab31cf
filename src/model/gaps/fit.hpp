#pragma once

#include <string>
#include <string_view>

#include "compiled_code.hpp"
#include "fika/model/program/program.hpp"

/// Whether classes can have been compiled from a text. Each function gives the first sign that they were not, like
/// `line 4 has chop(), which the class lacks`, or else nothing. `view` is what the code sees.
namespace fika::gaps {

std::string misfit_of_java(std::string_view text, ClassFiles classes, const program::Program& view);

/// For Kotlin, Groovy and Scala, whose compilers add and drop so much that only some names can be compared.
std::string misfit_of_other(std::string_view text, ClassFiles classes, const program::Program& view);

}  // namespace fika::gaps
