#pragma once

#include <chrono>
#include <cstddef>
#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#include "fika/support/platform/path.hpp"

/// What this process can learn about itself and its surroundings.
namespace fika::platform {

/// Call this once, at the start of `main`. Returns the arguments after the program's name, in UTF-8.
std::vector<std::string> begin_process(int count, char** arguments);

/// Puts the terminal back as it was, and ends at once, with no destructor run.
[[noreturn]] void end_process(int status);

/// Nothing if it is not set or is empty.
std::optional<std::string> environment_variable(const char* name);

/// The one that Java calls `user.home`.
std::optional<Path> home_folder();

/// Where this user's programs keep what they can make again.
std::optional<Path> cache_folder();

Path temporary_place();

/// Free of links. Empty if the system does not tell.
Path own_executable();

/// Whether it is a terminal that takes escape sequences.
bool is_terminal(std::FILE* stream);

/// How many processors this process may run on, which can be fewer than the machine has.
unsigned usable_processors();

/// Of all threads of this process so far.
std::chrono::microseconds processor_time();

/// The most memory that this process has had resident, in bytes.
std::size_t peak_memory();

}  // namespace fika::platform
