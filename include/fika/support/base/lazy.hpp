#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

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

/// One lazy value for each of a few keys. Threads that race for a key all compute it, and all get the first result.
template <typename Value>
class LazyByKey {
public:
    LazyByKey() = default;
    LazyByKey(const LazyByKey&) = delete;
    LazyByKey& operator=(const LazyByKey&) = delete;
    ~LazyByKey() {
        for (const Node* node = head_; node != nullptr;) delete std::exchange(node, node->next);
    }

    template <typename Compute>
    const Value& get(const void* key, const Compute& compute) const {
        std::unique_ptr<Node> fresh;
        for (const Node* head = head_.load(std::memory_order_acquire);;) {
            for (const Node* node = head; node != nullptr; node = node->next) {
                if (node->key == key) return node->value;
            }
            if (!fresh) fresh = std::make_unique<Node>(Node{key, compute()});
            fresh->next = head;
            if (head_.compare_exchange_strong(head, fresh.get())) return fresh.release()->value;
        }
    }

private:
    struct Node {
        const void* key;
        Value value;
        const Node* next = nullptr;
    };

    mutable std::atomic<const Node*> head_ = nullptr;
};

}  // namespace fika
