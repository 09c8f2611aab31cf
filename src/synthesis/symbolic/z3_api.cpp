#include "z3_api.hpp"

#include <string>

#include "fika/support/base/error.hpp"
#include "fika/support/platform/shared_library.hpp"
#include "fika/synthesis/symbolic/exploration.hpp"

namespace fika::symbolic {
namespace {

#if defined(FIKA_STATIC)

Z3Api load_z3() {
#define FIKA_Z3_ADDRESS(name) &Z3_##name,
    return {FIKA_Z3_FUNCTIONS(FIKA_Z3_ADDRESS)};
#undef FIKA_Z3_ADDRESS
}

#elif !defined(__linux__)

Z3Api load_z3() { throw InputError("libz3", "only the executable for Linux has the solver", "Run that one"); }

#else

constexpr const char* z3_remedy = "Install Z3 4.8.7 or later. On Debian and Ubuntu: apt-get install libz3-4";

template <typename Function>
void bind_function(void* library, const char* name, Function& function) {
    function = reinterpret_cast<Function>(platform::find_symbol(library, name));
    if (function == nullptr) throw InputError("libz3", std::string("it has no function ") + name, z3_remedy);
}

Z3Api load_z3() {
    void* library = platform::load_library("libz3.so.4");
    if (library == nullptr) library = platform::load_library("libz3.so");
    if (library == nullptr) throw InputError("libz3", "the solver's library cannot be loaded", z3_remedy);
    Z3Api api{};
#define FIKA_Z3_BIND(name) bind_function(library, "Z3_" #name, api.name);
    FIKA_Z3_FUNCTIONS(FIKA_Z3_BIND)
#undef FIKA_Z3_BIND
    return api;
}

#endif

}  // namespace

const Z3Api& z3() {
    static const Z3Api api = load_z3();
    return api;
}

void require_solver() { z3(); }

}  // namespace fika::symbolic
