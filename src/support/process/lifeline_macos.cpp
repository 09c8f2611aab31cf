#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "fika/support/base/error.hpp"
#include "lifeline_posix.hpp"

namespace fika::process {

int Lifeline::end_for_child() const { return -1; }

/// This kernel cannot choose the signal of a pipe, so a shell in a session of its own waits for the pipe's end.
void Lifeline::arm(pid_t group) try {
    const Command watcher{{"/bin/sh", "-c", "read -r line; kill -s KILL -- -" + std::to_string(group)}, "/", {}, false};
    watcher_ = spawn(watcher, std::array{pipe_.read_end.number(), -1, -1});
} catch (const InputError&) {
    ::kill(-group, SIGKILL);
    throw;
}

void Lifeline::release() {
    if (watcher_ == 0) return;
    ::kill(watcher_, SIGKILL);
    while (::waitpid(watcher_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

}  // namespace fika::process
