#pragma once

#include "fika/execution/worker/module_setup.hpp"
#include "fika/support/process/interrupt.hpp"
#include "session.hpp"
#include "test_inputs.hpp"

namespace fika::cli {

/// How the project's code is run, for the commands that run it.
struct JvmOptions {
    bool unconfined = false;
    unsigned heap = worker::Settings().heap_megabytes;

    std::vector<Flag> flags();
};

/// All that a command needs to run the project's code. Keep it in a local variable of `run`, because `main` destroys no
/// command, and this has a folder to remove. Throws InputError if there is no JDK or no confinement.
struct JvmSetup {
    JvmSetup(Session& session, const JvmOptions& options);

    process::InterruptScope interrupts;
    worker::Runtime runtime;
    worker::ModuleSetups modules;
};

/// Ends a command that has written what it had when an interrupt came, so that no script takes that for the whole.
[[noreturn]] void fail_as_interrupted(std::string_view command, const char* what_is_kept);

/// Throws InputError on another system. A command that always runs the project's code calls this before any work.
void require_linux();

}  // namespace fika::cli
