#pragma once

#include <cstddef>
#include <functional>
#include <type_traits>
#include <vector>

namespace fika {

/// Runs loops on several threads. Results go into indexed slots, so they never depend on the number of threads.
class Workers {
public:
    /// Zero means one thread for each processor that this process may use.
    explicit Workers(unsigned threads = 0);

    [[nodiscard]] unsigned threads() const { return threads_; }

    /// Calls `task(index, thread)` for each index below `count`; `thread` is below `threads()` and picks scratch space.
    /// If tasks throw, the exception of the lowest index comes out.
    void for_each(std::size_t count, const std::function<void(std::size_t, unsigned)>& task) const;

    void for_each(std::size_t count, const std::function<void(std::size_t)>& task) const {
        for_each(count, [&](std::size_t index, unsigned) { task(index); });
    }

    template <typename Task>
    [[nodiscard]] auto map(std::size_t count, const Task& task) const {
        using Result = std::invoke_result_t<Task, std::size_t>;
        static_assert(!std::is_same_v<Result, bool>, "threads cannot share a vector<bool>");
        std::vector<Result> results(count);
        for_each(count, [&](std::size_t index) { results[index] = task(index); });
        return results;
    }

private:
    unsigned threads_;
};

}  // namespace fika
