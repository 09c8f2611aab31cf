#pragma once

#include "fika/execution/sandbox/confinement.hpp"
#include "fika/execution/worker/environment.hpp"

namespace fika::worker {

/// Changes the command that starts a worker, and its sandbox. The worker's `Variation` does the rest.
void vary(process::Command& command, sandbox::Sandbox& sandbox, Variation variation);

}  // namespace fika::worker
