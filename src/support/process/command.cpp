#include "fika/support/process/command.hpp"

#include <fmt/core.h>

#include "fika/support/process/child.hpp"
#include "fika/support/process/interrupt.hpp"

namespace fika::process {

std::string Exit::describe() const {
    switch (kind) {
        case Kind::exited: return fmt::format("exited with status {}", code);
        case Kind::signalled: return fmt::format("was ended by signal {}", code);
        case Kind::timed_out: return "timed out";
        case Kind::interrupted: break;
    }
    return "was interrupted";
}

Captured run(const Command& command, std::string_view input, Clock::time_point deadline) {
    constexpr int in = 0;
    constexpr int out = 1;
    constexpr int err = 2;
    const InterruptWatch interrupt;
    Child child(command, in, {out, err});
    child.send(input);
    child.close_input();
    bool running = child.pump();
    while (running && !interrupt.fired() && Clock::now() < deadline) running = child.pump();
    Exit exit = child.end();
    if (running) exit = {interrupt.fired() ? Exit::Kind::interrupted : Exit::Kind::timed_out};
    return {exit, std::move(child.received(out)), std::move(child.received(err))};
}

}  // namespace fika::process
