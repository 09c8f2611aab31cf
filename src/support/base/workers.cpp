#include "fika/support/base/workers.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <exception>
#include <mutex>

#include "fika/support/platform/environment.hpp"
#include "fika/support/platform/heap.hpp"
#include "fika/support/platform/thread.hpp"

namespace fika {

Workers::Workers(unsigned threads) : threads_(threads > 0 ? threads : platform::usable_processors()) {}

void Workers::for_each(std::size_t count, const std::function<void(std::size_t, unsigned)>& task) const {
    // Batches keep the shared counter cold when tasks are tiny, and are small enough to balance uneven ones.
    const std::size_t batch = std::max<std::size_t>(1, count / (std::size_t{threads_} * 256));
    std::atomic<std::size_t> next = 0;
    std::mutex failure_mutex;
    std::size_t failed_index = count;
    std::exception_ptr failure;

    const auto work = [&](unsigned thread) {
        platform::prepare_heap();
        for (std::size_t index = next.fetch_add(batch); index < count; index = next.fetch_add(batch)) {
            try {
                for (const std::size_t end = std::min(count, index + batch); index < end; ++index) task(index, thread);
            } catch (...) {
                // Lower indexes are all handed out already, so the first failure is still found.
                next = count;
                const std::lock_guard lock(failure_mutex);
                if (index < failed_index) {
                    failed_index = index;
                    failure = std::current_exception();
                }
            }
        }
    };
    {
        std::deque<platform::Thread> others;
        for (unsigned thread = 1; thread < std::min<std::size_t>(threads_, count); ++thread) {
            others.emplace_back([&work, thread] { work(thread); });
        }
        work(0);
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace fika
