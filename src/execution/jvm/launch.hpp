#pragma once

#include "fika/execution/jvm/space.hpp"

namespace fika::jvm {

/// The command that starts a worker for `space`, confined if its runtime is. It may write in `scratch`.
process::Command launch_command(const Space& space, const Path& scratch);

}  // namespace fika::jvm
