#pragma once

#include <string>
#include <string_view>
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
    /// To `overlaid`. Under Landlock the layer is a copy, which is otherwise not worth its time.
    bool expects_writes = true;

    /// Makes a JDK readable, with what its links lead to, since some distributions keep its files elsewhere.
    void show_jdk(const Path& home);
};

/// Keeps programs from the network, from other processes and from the user's files: by bubblewrap, or where that does
/// not work, by Landlock and seccomp.
class Confinement {
public:
    /// Tries those that `FIKA_CONFINEMENT` allows. Throws an InputError that names `--unconfined` if none works here.
    Confinement();

    /// The command that runs `command` in the sandbox. It gets only the variables that it sets. Under Landlock, which
    /// has no private /tmp, a program other than `java` also gets a `TMPDIR`, a `HOME` and `JAVA_TOOL_OPTIONS`.
    [[nodiscard]] process::Command confine(const process::Command& command, const Sandbox& sandbox) const;

    /// Whether Java code gets an exception of this class and message when it tries what is refused.
    [[nodiscard]] bool may_have_caused(std::string_view exception, std::string_view message) const;

    [[nodiscard]] bool uses_landlock() const { return landlock_abi_ > 0; }

private:
    Path bubblewrap_;
    Lazy<bool> can_overlay_;
    unsigned landlock_abi_ = 0;  ///< The highest to use.
};

}  // namespace fika::sandbox
