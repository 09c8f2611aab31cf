#pragma once

namespace fika::platform {

/// Null if it cannot be loaded. It stays loaded until the process ends.
void* load_library(const char* file_name);

/// Null if the library lacks it.
void* find_symbol(void* library, const char* name);

}  // namespace fika::platform
