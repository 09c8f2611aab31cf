#include "fika/process/interrupt.hpp"

#include <atomic>

namespace fika::process {
namespace {

// A signal handler can reach nothing but a global.
std::atomic<bool> signal_came = false;
static_assert(std::atomic<bool>::is_always_lock_free);

void note_signal(int number) {
    if (!signal_came.exchange(true)) return;
    std::signal(number, SIG_DFL);
    std::raise(number);
}

}  // namespace

InterruptScope::InterruptScope() {
    struct sigaction action {};
    action.sa_handler = note_signal;
    action.sa_flags = SA_RESTART;
    ::sigaction(SIGINT, &action, &earlier_interrupt_);
    ::sigaction(SIGTERM, &action, &earlier_terminate_);
}

InterruptScope::~InterruptScope() {
    ::sigaction(SIGINT, &earlier_interrupt_, nullptr);
    ::sigaction(SIGTERM, &earlier_terminate_, nullptr);
    signal_came = false;
}

bool interrupted() { return signal_came; }

}  // namespace fika::process
