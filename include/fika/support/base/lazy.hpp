#pragma once

#include <atomic>
#include <mutex>
#include <optional>

namespace fika {

/// A value that is computed when first asked for, by one thread. Unlike std::call_once, it costs no system call.
template <typename Value>
class Lazy {
public:
    /// If `compute` throws, the next call tries again.
    template <typename Compute>
    const Value& get(const Compute& compute) const {
        if (!ready_.load(std::memory_order_acquire)) {
            const std::lock_guard lock(mutex_);
            if (!value_) value_.emplace(compute());
            ready_.store(true, std::memory_order_release);
        }
        return *value_;
    }

private:
    mutable std::atomic<bool> ready_ = false;
    mutable std::mutex mutex_;
    mutable std::optional<Value> value_;
};

}  // namespace fika
