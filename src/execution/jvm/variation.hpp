#pragma once

#include "fika/execution/jvm/space.hpp"
#include "fika/support/process/confinement.hpp"

namespace fika::jvm {

/// Changes the command that starts a worker, and its sandbox. The worker's `Variation` does the rest.
void vary(process::Command& command, process::Sandbox& sandbox, Variation variation);

}  // namespace fika::jvm
