#pragma once

#include <string>
#include <vector>

#include "fika/support/process/command.hpp"

namespace fika::process {

/// What a program may do under Landlock and seccomp. All paths are absolute.
struct Restrictions {
    Path scratch;                ///< The only folder that it can change. It is free of links.
    std::vector<Path> readable;  ///< Those that do not exist are passed over.
    std::string host_name;
    unsigned highest_abi = 0;  ///< What later versions of Landlock add is not used.
};

/// Only on Linux. The command that runs `command`, with only the variables that it sets, under a supervisor, which is
/// this executable. The program reaches no socket and no process but its own, and all that it starts stays in its
/// process group. Where the kernel cannot see to all that, the supervisor runs nothing, says why on stderr, and fails.
Command under_landlock(const Command& command, const Restrictions& restrictions);

}  // namespace fika::process
