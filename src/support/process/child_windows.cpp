#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "fika/support/base/error.hpp"
#include "fika/support/process/child.hpp"
#include "spawn_windows.hpp"

namespace fika::process {
namespace {

constexpr DWORD pump_milliseconds = 50;
constexpr DWORD pipe_size = 1U << 16U;

[[noreturn]] void throw_no_handle() {
    const std::error_code error(static_cast<int>(::GetLastError()), std::system_category());
    throw InputError("pipe", system_message(error), "Lower --jobs");
}

struct Pipe {
    OwnedHandle read_end;
    OwnedHandle write_end;

    static Pipe open() {
        HANDLE read_end = nullptr;
        HANDLE write_end = nullptr;
        if (!::CreatePipe(&read_end, &write_end, nullptr, pipe_size)) throw_no_handle();
        return {OwnedHandle(read_end), OwnedHandle(write_end)};
    }
};

/// The system ends all that is in it when its handle is closed, which it is however we end.
OwnedHandle new_job() {
    OwnedHandle job(::CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    if (!job || !::SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits))
        throw_no_handle();
    return job;
}

}  // namespace

/// These pipes can only block, so each has a thread.
struct Child::State {
    OwnedHandle job = new_job();
    OwnedHandle process;
    OwnedHandle has_news{::CreateEventW(nullptr, FALSE, FALSE, nullptr)};
    std::array<std::string, 3> received;
    std::optional<Exit> exit;

    std::mutex mutex;
    std::condition_variable has_input;
    std::string unsent;
    bool closing = false;
    std::array<std::string, 3> arrived;

    std::vector<std::jthread> threads;

    void write_all(const OwnedHandle pipe) {
        for (std::string bytes;; bytes.clear()) {
            std::unique_lock lock(mutex);
            has_input.wait(lock, [&] { return closing || !unsent.empty(); });
            if (unsent.empty()) return;
            bytes.swap(unsent);
            lock.unlock();
            DWORD count = 0;
            for (std::string_view rest = bytes; !rest.empty(); rest.remove_prefix(count)) {
                const auto size = static_cast<DWORD>(std::min<std::size_t>(rest.size(), pipe_size));
                if (!::WriteFile(pipe.get(), rest.data(), size, &count, nullptr)) return;
            }
        }
    }

    void read_all(const OwnedHandle pipe, std::size_t stream) {
        std::string buffer(pipe_size, '\0');
        for (DWORD count = 0; ::ReadFile(pipe.get(), buffer.data(), pipe_size, &count, nullptr);) {
            const std::lock_guard lock(mutex);
            arrived[stream].append(buffer.data(), count);
            ::SetEvent(has_news.get());
        }
    }

    void collect() {
        const std::lock_guard lock(mutex);
        for (std::size_t at = 0; at < arrived.size(); ++at) received[at] += std::exchange(arrived[at], {});
    }
};

Child::Child(const Command& command, int input, const std::vector<int>& outputs) : state_(std::make_unique<State>()) {
    std::array<Pipe, 3> pipes;
    std::array<HANDLE, 3> streams{};
    const auto in = static_cast<std::size_t>(input);
    streams.at(in) = (pipes.at(in) = Pipe::open()).read_end.get();
    for (const std::size_t out : outputs) streams.at(out) = (pipes.at(out) = Pipe::open()).write_end.get();
    state_->process = spawn(command, streams, state_->job.get());

    state_->threads.emplace_back(&State::write_all, state_.get(), std::move(pipes[in].write_end));
    for (const std::size_t out : outputs)
        state_->threads.emplace_back(&State::read_all, state_.get(), std::move(pipes[out].read_end), out);
}

Child::~Child() { end(); }

void Child::send(std::string_view bytes) {
    const std::lock_guard lock(state_->mutex);
    state_->unsent += bytes;
    state_->has_input.notify_one();
}

void Child::close_input() {
    const std::lock_guard lock(state_->mutex);
    state_->closing = true;
    state_->has_input.notify_one();
}

std::string& Child::received(int descriptor) { return state_->received.at(static_cast<std::size_t>(descriptor)); }

bool Child::pump() {
    if (state_->exit) return false;
    const std::array watched{state_->process.get(), state_->has_news.get()};
    if (::WaitForMultipleObjects(watched.size(), watched.data(), FALSE, pump_milliseconds) == WAIT_OBJECT_0) end();
    state_->collect();
    return !state_->exit;
}

bool Child::has_ended() const { return ::WaitForSingleObject(state_->process.get(), 0) == WAIT_OBJECT_0; }

Exit Child::end() {
    if (state_->exit) return *state_->exit;
    ::TerminateJobObject(state_->job.get(), 1);
    const Exit exit = exit_of(state_->process);
    // Nothing can leave the job, so each pipe has lost its other end, and its thread comes to an end.
    close_input();
    state_->threads.clear();
    state_->collect();
    return state_->exit.emplace(exit);
}

}  // namespace fika::process
