#pragma once

#include "spawn_posix.hpp"

namespace fika::process {

/// A pipe that loses its writer however we end, upon which a process group is killed.
class Lifeline {
public:
    /// What the child must inherit. Negative for nothing.
    [[nodiscard]] int end_for_child() const;

    void arm(pid_t group);

    /// Call this once the group is killed, and before its leader is reaped and its id is free again.
    void release();

private:
    Pipe pipe_ = Pipe::open();
#ifndef __linux__
    pid_t watcher_ = 0;
#endif
};

}  // namespace fika::process
