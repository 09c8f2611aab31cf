#include "first_interrupt.hpp"

#include <atomic>
#include <chrono>

#include "fika/support/process/command.hpp"
#include "fika/support/process/interrupt.hpp"

namespace fika::process {
namespace {

/// `timeout` sends its signal twice, and a wrapper may pass on the Ctrl-C that the terminal sent us too.
constexpr std::chrono::seconds echo_time{1};
constexpr Clock::rep no_signal = 0;

// A signal handler can reach nothing but a global.
std::atomic<Clock::rep> first_signal_time = no_signal;
static_assert(std::atomic<Clock::rep>::is_always_lock_free);

}  // namespace

bool note_interrupt() {
    const Clock::duration now = Clock::now().time_since_epoch();
    Clock::rep first = no_signal;
    return first_signal_time.compare_exchange_strong(first, now.count()) || now - Clock::duration(first) < echo_time;
}

void forget_interrupt() { first_signal_time = no_signal; }

bool interrupted() { return first_signal_time != no_signal; }

}  // namespace fika::process
