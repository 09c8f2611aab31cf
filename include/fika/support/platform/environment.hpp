#pragma once

#include <cstddef>
#include <cstdio>
#include <optional>
#include <string>

/// What this process can learn about itself and its surroundings.
namespace fika::platform {

/// Nothing if it is not set or is empty.
std::optional<std::string> environment_variable(const char* name);

bool is_terminal(std::FILE* stream);

/// How many processors this process may run on, which can be fewer than the machine has.
unsigned usable_processors();

/// The most memory that this process has had resident, in bytes.
std::size_t peak_memory();

}  // namespace fika::platform
