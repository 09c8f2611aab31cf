#pragma once

#include "fika/execution/worker/compiler.hpp"

namespace fika::worker {

/// The modules that a test's source may be written for, the likeliest first, and never none. A line `// Module: NAME`
/// settles it. Otherwise they are the modules that have a class which the test names, or else all.
std::vector<program::ModuleId> candidate_modules(const SourceFile& test, const program::Program& program,
                                                 Diagnostics& diagnostics);

}  // namespace fika::worker
