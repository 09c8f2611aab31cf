#include <dlfcn.h>

#include "fika/support/platform/shared_library.hpp"

// A static executable could load only what was built with the very same C library.
#ifndef FIKA_STATIC

namespace fika::platform {

void* load_library(const char* file_name) { return ::dlopen(file_name, RTLD_NOW | RTLD_LOCAL); }

void* find_symbol(void* library, const char* name) { return ::dlsym(library, name); }

}  // namespace fika::platform

#endif
