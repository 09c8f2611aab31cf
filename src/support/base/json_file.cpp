#include "fika/support/base/json_file.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>

namespace fika {
namespace {

/// Hands out runs of items, and lets their text into the file in order.
class Turns {
public:
    struct Run {
        std::size_t first;
        std::size_t last;
    };

    Turns(std::size_t count, OutputFile& file) : count_(count), file_(file) {}

    /// Empty when nothing is left.
    Run take(std::size_t wanted) {
        const std::lock_guard lock(mutex_);
        const std::size_t first = abandoned_ ? count_ : taken_;
        taken_ = std::min(count_, first + wanted);
        return {first, taken_};
    }

    void write(Run run, std::string_view text) {
        std::unique_lock lock(mutex_);
        turn_.wait(lock, [&] { return written_ == run.first || abandoned_; });
        if (abandoned_) return;
        lock.unlock();
        file_.write(text);
        lock.lock();
        written_ = run.last;
        turn_.notify_all();
    }

    /// Releases the threads that wait for a run that will never be written.
    void abandon() {
        const std::lock_guard lock(mutex_);
        abandoned_ = true;
        turn_.notify_all();
    }

private:
    std::size_t count_;
    OutputFile& file_;
    std::mutex mutex_;
    std::condition_variable turn_;
    std::size_t taken_ = 0;
    std::size_t written_ = 0;
    bool abandoned_ = false;
};

}  // namespace

void JsonFile::array(std::size_t count, const Workers& workers,
                     const std::function<void(JsonWriter&, std::size_t)>& render) {
    // Runs of about this size are still in the processor's cache when the kernel copies them.
    constexpr std::size_t wanted_bytes = std::size_t{256} * 1024;
    constexpr std::size_t first_run = 32;
    begin_array();
    flush();
    Turns turns(count, file_);
    workers.for_each(std::min<std::size_t>(workers.threads(), (count + first_run - 1) / first_run), [&](std::size_t) {
        try {
            std::string text;
            for (Turns::Run run = turns.take(first_run); run.first < run.last;) {
                text.clear();
                JsonWriter json(text, depth(), run.first > 0);
                for (std::size_t index = run.first; index < run.last; ++index) render(json, index);
                turns.write(run, text);
                const std::size_t items = run.last - run.first;
                run = turns.take(std::clamp<std::size_t>(items * wanted_bytes / text.size(), 1, items * 2));
            }
        } catch (...) {
            turns.abandon();
            throw;
        }
    });
    if (count > 0) note_items();
    end_array();
}

void JsonFile::flush() {
    file_.write(pending_);
    pending_.clear();
}

}  // namespace fika
