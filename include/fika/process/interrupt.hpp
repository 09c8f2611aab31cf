#pragma once

#include <csignal>

namespace fika::process {

/// While one exists, the first SIGINT or SIGTERM only makes `interrupted()` true, so that a long command can keep
/// what it has. A second ends the process at once.
class InterruptScope {
public:
    InterruptScope();
    ~InterruptScope();
    InterruptScope(const InterruptScope&) = delete;
    InterruptScope& operator=(const InterruptScope&) = delete;

private:
    struct sigaction earlier_interrupt_ {};
    struct sigaction earlier_terminate_ {};
};

bool interrupted();

/// Tells whether an interrupt came after it was made. Work that is under way gives up, but what a command starts
/// afterwards, to wrap up, runs to its end.
class InterruptWatch {
public:
    [[nodiscard]] bool fired() const { return !came_before_ && interrupted(); }

private:
    bool came_before_ = interrupted();
};

}  // namespace fika::process
