#include "fika/support/platform/shared_library.hpp"

#include <dlfcn.h>

namespace fika::platform {

void* load_library(const char* file_name) { return ::dlopen(file_name, RTLD_NOW | RTLD_LOCAL); }

void* find_symbol(void* library, const char* name) { return ::dlsym(library, name); }

}  // namespace fika::platform
