#pragma once

#include "fika/jvm/space.hpp"
#include "fika/process/command.hpp"

namespace fika::jvm {

/// Changes the command that starts a worker. The worker's `Variation` does the rest.
void vary(process::Command& command, Variation variation, const Path& scratch);

}  // namespace fika::jvm
