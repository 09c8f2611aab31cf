#pragma once

#include <cstdint>
#include <string>

namespace fika::symbolic::fixture {

/// The source of a class `R`, whose static methods `m0`, `m1` and so on take an int, a long, a float and a double and
/// return a long that depends on all that they compute. Between them they use every statement and operator in turn.
std::string random_methods(std::uint64_t seed, unsigned count);

/// A class `Far` with a method `m` of the same form, which is so large that it needs the wide instructions.
std::string oversized_method();

}  // namespace fika::symbolic::fixture
