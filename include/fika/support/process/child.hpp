#pragma once

#include <memory>

#include "fika/support/process/command.hpp"

namespace fika::process {

/// A running program, in a session of its own. Its process group ends with this object, and also if we are killed.
/// Any one thread at a time may use it, whichever made it.
class Child {
public:
    static constexpr int highest_descriptor = 4;

    /// The program reads what is sent from the descriptor `input`, and what it writes to `outputs` is received.
    /// Its other descriptors are /dev/null. Throws InputError if it cannot be started.
    /// Windows has only the descriptors 0 to 2.
    Child(const Command& command, int input, const std::vector<int>& outputs);
    ~Child();
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    /// Only queues the bytes, so it never blocks.
    void send(std::string_view bytes);
    /// The program sees the end of its input once it has read what is queued.
    void close_input();

    /// Waits up to a twentieth of a second for bytes to move either way. False once the program has ended and all
    /// its output is received.
    bool pump();
    /// What has come from one of the outputs. The caller erases what it has used.
    std::string& received(int descriptor);

    /// Does not wait.
    [[nodiscard]] bool has_ended() const;

    /// Kills what is left of the group, and waits for that.
    Exit end();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace fika::process
