#pragma once

#include <array>

#include "fika/execution/sandbox/confinement.hpp"

namespace fika::sandbox {

/// Programs and their settings. /run, /var, /home and the rest, where sockets and secrets lie, are out of reach.
inline constexpr std::array system_folders{"/usr",   "/etc",   "/bin",       "/sbin",     "/lib",
                                           "/lib32", "/lib64", "/nix/store", "/gnu/store"};

process::Command with_bubblewrap(const Path& bubblewrap, const process::Command& command, const Sandbox& sandbox,
                                 bool overlay);

/// Puts into the scratch folder what stands in for the mounts that bubblewrap would make.
process::Command with_landlock(unsigned highest_abi, process::Command command, const Sandbox& sandbox);

}  // namespace fika::sandbox
