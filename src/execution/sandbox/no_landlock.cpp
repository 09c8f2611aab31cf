#ifndef __linux__

#include "fika/support/base/error.hpp"
#include "mechanisms.hpp"

namespace fika::sandbox {

process::Command with_landlock(unsigned /*highest_abi*/, process::Command /*command*/, const Sandbox& /*sandbox*/) {
    throw InputError("confinement", "it needs Linux", "Run this command on Linux, or in a Linux container");
}

}  // namespace fika::sandbox

#endif
