#pragma once

#include "fika/execution/worker/environment.hpp"

namespace fika::worker {

/// The command that starts a worker for `environment`, confined if its runtime is. It may write in `scratch`.
process::Command launch_command(const Environment& environment, const Path& scratch);

}  // namespace fika::worker
