#include <fcntl.h>
#include <poll.h>

#include <csignal>

#include "lifeline_posix.hpp"

namespace fika::process {

int Lifeline::end_for_child() const { return pipe_.read_end.number(); }

/// The kernel itself sends the signal.
void Lifeline::arm(pid_t group) {
    ::fcntl(pipe_.read_end.number(), F_SETOWN, -group);
    ::fcntl(pipe_.read_end.number(), F_SETSIG, SIGKILL);
    ::fcntl(pipe_.read_end.number(), F_SETFL, O_ASYNC);
    pipe_.read_end = {};
}

void Lifeline::release() {
    // The others of the group are not ours to wait for, but the pipe reports an error once none holds it.
    constexpr int most_milliseconds = 1000;
    pollfd held{pipe_.write_end.number(), 0, 0};
    ::poll(&held, 1, most_milliseconds);
}

}  // namespace fika::process
