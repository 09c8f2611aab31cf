#pragma once

#include <array>

#include "fika/support/platform/windows.hpp"
#include "fika/support/process/command.hpp"

namespace fika::process {

using platform::OwnedHandle;

/// Starts a program with these as its standard streams, NUL for each that is null, and no other handle of ours. In a
/// `job` it has no console, so Ctrl-C comes to us alone. Throws InputError.
OwnedHandle spawn(const Command& command, const std::array<HANDLE, 3>& streams, HANDLE job);

/// Waits for it.
Exit exit_of(const OwnedHandle& process);

}  // namespace fika::process
