#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "fika/execution/worker/environment.hpp"
#include "fika/execution/worker/wire.hpp"
#include "fika/support/process/child.hpp"

namespace fika::worker {

/// How long each step of a request may take. A step ends when the handler sends a part.
struct Deadline {
    /// Of the whole JVM, so a loaded machine changes no result. Loading classes counts too.
    std::chrono::milliseconds cpu{10'000};
    /// For code that sleeps or waits.
    std::chrono::milliseconds wall{60'000};
    /// When the whole request is given up, as `--time-limit` needs.
    process::Clock::time_point end = process::Clock::time_point::max();
};

enum class Outcome : std::uint8_t {
    done,
    timed_out,  ///< A step was past its deadline, and could not be stopped.
    crashed,    ///< The JVM ended, as `System.exit` makes it, or an error escaped the handler.
    abandoned,  ///< `Deadline::end` came, or an interrupt.
};

struct Reply {
    Outcome outcome = Outcome::done;
    std::vector<std::string> parts;  ///< All that the handler sent, whatever the outcome.
    std::string problem;             ///< Unless done: what happened, for people.
};

/// One JVM, which starts with the first request, stays warm, and starts again after any outcome but `done`.
/// One thread at a time may use it.
class Worker {
public:
    using OnPart = std::function<void(const std::string&)>;

    explicit Worker(const Environment& environment);
    ~Worker();
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    /// `handler` names one of the requests that `Main` in runtime/ lists. Throws InputError if the JVM does not start,
    /// or if the handler throws one.
    /// `on_part` sees each part as it arrives.
    Reply call(std::string_view handler, const Writer& request, const Deadline& deadline = {},
               const OnPart& on_part = {});

    /// The next request gets a new JVM and an empty scratch folder.
    void stop();

    [[nodiscard]] const Environment& environment() const { return environment_; }
    /// How many JVMs it has started. What a handler keeps between requests is gone when this changes.
    [[nodiscard]] std::size_t starts() const { return starts_; }

private:
    class Jvm;

    const Environment& environment_;
    std::unique_ptr<Jvm> jvm_;
    std::size_t starts_ = 0;
};

}  // namespace fika::worker
