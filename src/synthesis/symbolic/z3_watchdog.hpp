#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "fika/support/process/interrupt.hpp"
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

    ~Watchdog() {
        {
            const std::scoped_lock lock(mutex_);
            is_closed_ = true;
        }
        closing_.notify_one();
        thread_.join();
    }

    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;

    /// Takes a new solver, turns off its handling of SIGINT, and returns it with one reference.
    [[nodiscard]] Z3_solver adopt(Z3_solver solver) const {
        z3().solver_inc_ref(z_, solver);
        Z3_params options = z3().mk_params(z_);
        z3().params_inc_ref(z_, options);
        z3().params_set_bool(z_, options, z3().mk_string_symbol(z_, "ctrl_c"), false);
        z3().solver_set_params(z_, solver, options);
        z3().params_dec_ref(z_, options);
        return solver;
    }

    Z3_lbool check(Z3_solver solver, process::Clock::time_point end) {
        std::unique_lock lock(mutex_);
        running_ = solver;
        end_ = end;
        lock.unlock();
        const Z3_lbool answer = z3().solver_check(z_, solver);
        lock.lock();
        running_ = nullptr;
        return answer;
    }

private:
    void watch() {
        // It polls, since a signal handler cannot wake it, and so a query costs no switch of threads.
        constexpr std::chrono::milliseconds period{20};
        std::unique_lock lock(mutex_);
        while (!closing_.wait_for(lock, period, [this] { return is_closed_; })) {
            if (running_ != nullptr && (process::Clock::now() >= end_ || process::interrupted())) {
                z3().solver_interrupt(z_, running_);
            }
        }
    }

    Z3_context z_;
    std::mutex mutex_;
    std::condition_variable closing_;
    bool is_closed_ = false;
    Z3_solver running_ = nullptr;
    process::Clock::time_point end_;
    std::thread thread_{[this] { watch(); }};
};

}  // namespace fika::symbolic
