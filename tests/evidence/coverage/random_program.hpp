#pragma once

#include <cstdint>

#include "helpers/files.hpp"

namespace fika::test {

/// Java programs of nested statements, often several to a line, that print what they really ran.
///
/// Each call into `Spy` passes a number of its own, and each resource has a class `Spy.R<number>`. `Main` prints the
/// numbers that were passed or closed. In `app.Wild` calls throw; in `app.Calm` none does.
Files random_program(std::uint32_t seed);

}  // namespace fika::test
