#include <array>
#include <csignal>

#include "fika/support/process/interrupt.hpp"
#include "first_interrupt.hpp"

namespace fika::process {
namespace {

constexpr std::array signals{SIGINT, SIGTERM, SIGHUP, SIGPIPE};

void note_signal(int number) {
    if (note_interrupt()) return;
    std::signal(number, SIG_DFL);
    std::raise(number);
}

}  // namespace

struct InterruptScope::Handlers : std::array<struct sigaction, signals.size()> {};

InterruptScope::InterruptScope() : earlier_(std::make_unique<Handlers>()) {
    for (std::size_t at = 0; at < signals.size(); ++at) {
        ::sigaction(signals[at], nullptr, &(*earlier_)[at]);
        const bool under_nohup = signals[at] == SIGHUP && (*earlier_)[at].sa_handler == SIG_IGN;
        struct sigaction action {};
        action.sa_handler = signals[at] == SIGPIPE || under_nohup ? SIG_IGN : note_signal;
        action.sa_flags = SA_RESTART;
        ::sigaction(signals[at], &action, nullptr);
    }
}

InterruptScope::~InterruptScope() {
    for (std::size_t at = 0; at < signals.size(); ++at) ::sigaction(signals[at], &(*earlier_)[at], nullptr);
    forget_interrupt();
}

}  // namespace fika::process
