#include "fika/support/process/interrupt.hpp"

#include <atomic>
#include <chrono>

#include "fika/support/process/command.hpp"

namespace fika::process {
namespace {

/// `timeout` sends its signal twice, and a wrapper may pass on the Ctrl-C that the terminal sent us too.
constexpr std::chrono::seconds echo_time{1};
constexpr Clock::rep no_signal = 0;

// A signal handler can reach nothing but a global.
std::atomic<Clock::rep> first_signal_time = no_signal;
static_assert(std::atomic<Clock::rep>::is_always_lock_free);

void note_signal(int number) {
    const Clock::duration now = Clock::now().time_since_epoch();
    Clock::rep first = no_signal;
    if (first_signal_time.compare_exchange_strong(first, now.count()) || now - Clock::duration(first) < echo_time)
        return;
    std::signal(number, SIG_DFL);
    std::raise(number);
}

}  // namespace

InterruptScope::InterruptScope() {
    for (std::size_t at = 0; at < signals.size(); ++at) {
        ::sigaction(signals[at], nullptr, &earlier_[at]);
        const bool under_nohup = signals[at] == SIGHUP && earlier_[at].sa_handler == SIG_IGN;
        struct sigaction action {};
        action.sa_handler = signals[at] == SIGPIPE || under_nohup ? SIG_IGN : note_signal;
        action.sa_flags = SA_RESTART;
        ::sigaction(signals[at], &action, nullptr);
    }
}

InterruptScope::~InterruptScope() {
    for (std::size_t at = 0; at < signals.size(); ++at) ::sigaction(signals[at], &earlier_[at], nullptr);
    first_signal_time = no_signal;
}

bool interrupted() { return first_signal_time != no_signal; }

}  // namespace fika::process
