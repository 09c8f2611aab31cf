#pragma once

#include "fika/model/sourcemap/declarations.hpp"

namespace fika::source {

/// Kotlin's types and names change too much on their way into a class, so its members are found by their lines, and a
/// name only confirms that. The code of a lambda's class is shown by the member that holds the lambda.
/// `owner` is the method's class in the outline, if that is a member class or the file.
Declaration find_in_kotlin(const program::Program& program, const Outline& outline, const program::Method& method,
                           TypeId owner);

}  // namespace fika::source
