#pragma once

#include <string>
#include <vector>

#include "fika/support/base/lazy.hpp"
#include "fika/support/process/command.hpp"

namespace fika::sandbox {

/// What a confined program sees beside the system's own folders. All paths are absolute, and the same inside.
struct Sandbox {
    Path scratch;  ///< The only folder in which a write lasts.
    std::vector<Path> readable;
    /// Readable too. Where the system can do it, writes here succeed, but go to a layer that ends with the program.
    Path overlaid;
    std::string host_name = "localhost";

    /// Makes a JDK readable, with what its links lead to, since some distributions keep its files elsewhere.
    void show_jdk(const Path& home);
};

/// Runs programs under bubblewrap: with no network, no other process in sight, and a private /tmp.
class Confinement {
public:
    /// Tries it out. Throws an InputError that names `--unconfined` if it does not work here.
    Confinement();

    /// The command that runs `command` in the sandbox. It gets only the variables that it sets.
    [[nodiscard]] process::Command confine(const process::Command& command, const Sandbox& sandbox) const;

private:
    [[nodiscard]] process::Command wrap(const process::Command& command, const Sandbox& sandbox, bool overlay) const;

    Path bubblewrap_;
    Lazy<bool> can_overlay_;
};

}  // namespace fika::sandbox
