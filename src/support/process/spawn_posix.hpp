#pragma once

#include <unistd.h>

#include <span>
#include <utility>

#include "fika/support/process/command.hpp"

namespace fika::process {

/// An open file descriptor, or none.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() {
        if (number_ >= 0) ::close(number_);
    }

    /// Negative for none, which `poll` passes over.
    [[nodiscard]] int number() const { return number_; }

private:
    int number_ = -1;
};

/// Both ends close on exec, and have numbers above any that a child is given.
struct Pipe {
    Descriptor read_end;
    Descriptor write_end;

    static Pipe open();
};

enum class Session : bool { own, ours };

/// Starts a program, by default as the leader of a new session. Its descriptor `i` is our `descriptors[i]`, or
/// /dev/null where that is negative, and it has no others. Throws InputError.
pid_t spawn(const Command& command, std::span<const int> descriptors, Session session = Session::own);

}  // namespace fika::process
