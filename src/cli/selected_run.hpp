#pragma once

#include "fika/execution/worker/tests.hpp"
#include "fika/features/select/selection.hpp"
#include "jvm_options.hpp"

namespace fika::cli {

/// Runs the tests of each module in a JVM of their own, in that module's folder. Throws InputError if they cannot be
/// started, or are interrupted.
worker::TestRun run_selection(Session& session, const JvmOptions& options, const TestInputs& tests,
                              const select::Selection& selection, const select::Layout& layout);

}  // namespace fika::cli
