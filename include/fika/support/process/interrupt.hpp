#pragma once

#include <memory>

namespace fika::process {

/// While one exists, SIGINT, SIGTERM or SIGHUP only makes `interrupted()` true, so that a long command can keep what
/// it has and remove its folders. Another, a second or more later, ends the process at once. A write to a closed pipe
/// fails, and ends nothing.
class InterruptScope {
public:
    InterruptScope();
    ~InterruptScope();
    InterruptScope(const InterruptScope&) = delete;
    InterruptScope& operator=(const InterruptScope&) = delete;

private:
    struct Handlers;
    std::unique_ptr<Handlers> earlier_;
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
