#pragma once

#include <sys/types.h>

#include <span>

#include "descriptor.hpp"
#include "fika/support/process/command.hpp"

namespace fika::process {

/// Both ends close on exec, and have numbers above any that a child is given.
struct Pipe {
    Descriptor read_end;
    Descriptor write_end;

    static Pipe open();
};

/// Starts the leader of a new session. Its descriptor `i` is our `descriptors[i]`, or /dev/null where that is
/// negative, and it has no others. Throws InputError.
pid_t spawn(const Command& command, std::span<const int> descriptors);

}  // namespace fika::process
