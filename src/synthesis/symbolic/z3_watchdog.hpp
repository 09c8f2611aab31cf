#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "z3_api.hpp"

namespace fika::symbolic {

/// Runs queries, and ends one at its deadline or at an interrupt of the process.
///
/// Z3's own means do not suit a program with threads. Its `timeout` hands each query to a shared timer thread, spins
/// until that answers, and takes a lock in a way that ThreadSanitizer cannot see (`pthread_mutex_clocklock`). Its
/// `ctrl_c` swaps the handler of SIGINT around each query, so it swallows the signal, and two threads leave it
/// dangling.
class Watchdog {
public:
    explicit Watchdog(Z3_context context) : z_(context) {}
    ~Watchdog();
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;

    /// Takes a new solver, turns off its handling of SIGINT, and returns it with one reference.
    [[nodiscard]] Z3_solver adopt(Z3_solver solver) const;
    Z3_lbool check(Z3_solver solver, std::chrono::steady_clock::time_point end);

private:
    void watch();

    Z3_context z_;
    std::mutex mutex_;
    std::condition_variable closing_;
    bool is_closed_ = false;
    Z3_solver running_ = nullptr;
    std::chrono::steady_clock::time_point end_;
    std::thread thread_{[this] { watch(); }};
};

}  // namespace fika::symbolic
