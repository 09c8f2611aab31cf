#include "z3_watchdog.hpp"

#include "fika/support/process/interrupt.hpp"

namespace fika::symbolic {

Watchdog::~Watchdog() {
    {
        const std::scoped_lock lock(mutex_);
        is_closed_ = true;
    }
    closing_.notify_one();
    thread_.join();
}

Z3_solver Watchdog::adopt(Z3_solver solver) const {
    z3().solver_inc_ref(z_, solver);
    Z3_params options = z3().mk_params(z_);
    z3().params_inc_ref(z_, options);
    z3().params_set_bool(z_, options, z3().mk_string_symbol(z_, "ctrl_c"), false);
    z3().solver_set_params(z_, solver, options);
    z3().params_dec_ref(z_, options);
    return solver;
}

Z3_lbool Watchdog::check(Z3_solver solver, std::chrono::steady_clock::time_point end) {
    std::unique_lock lock(mutex_);
    running_ = solver;
    end_ = end;
    lock.unlock();
    const Z3_lbool answer = z3().solver_check(z_, solver);
    lock.lock();
    running_ = nullptr;
    return answer;
}

void Watchdog::watch() {
    // It polls, since a signal handler cannot wake it, and so a query costs no switch of threads.
    constexpr std::chrono::milliseconds period{20};
    std::unique_lock lock(mutex_);
    while (!closing_.wait_for(lock, period, [this] { return is_closed_; })) {
        if (running_ != nullptr && (std::chrono::steady_clock::now() >= end_ || process::interrupted())) {
            z3().solver_interrupt(z_, running_);
        }
    }
}

}  // namespace fika::symbolic
