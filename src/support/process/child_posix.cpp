#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <future>
#include <thread>

#include "fika/support/process/child.hpp"
#include "lifeline_posix.hpp"
#include "spawn_posix.hpp"

namespace fika::process {
namespace {

constexpr std::size_t stream_count = Child::highest_descriptor + 1;
constexpr int pump_milliseconds = 50;

void never_block(const Descriptor& descriptor) { ::fcntl(descriptor.number(), F_SETFL, O_NONBLOCK); }

struct Output {
    Descriptor source;
    std::string received;

    /// False if there was nothing to read.
    bool read() {
        std::array<char, 1U << 16U> buffer;
        const ssize_t count = source.number() < 0 ? 0 : ::read(source.number(), buffer.data(), buffer.size());
        if (count == 0) source = {};
        if (count > 0) received.append(buffer.data(), static_cast<std::size_t>(count));
        return count > 0;
    }
};

}  // namespace

struct Child::State {
    pid_t id = 0;
    /// We keep the read end too, so that writing to a program that has ended raises no SIGPIPE.
    Pipe input = Pipe::open();
    std::string unsent;
    std::size_t sent = 0;
    bool closing = false;
    std::array<Output, stream_count> outputs;
    Lifeline lifeline;
    Pipe running = Pipe::open();  ///< Its write end closes when the program ends.
    std::optional<Exit> exit;
    std::jthread parent;

    /// Linux sends the signal for a parent's death, on which bubblewrap relies, when the parent *thread* ends.
    /// So each child has a thread that lives as long as it does.
    void start(const Command& command, std::span<const int> descriptors) {
        std::promise<pid_t> promise;
        std::future<pid_t> started = promise.get_future();
        parent = std::jthread([&, result = std::move(promise), held = std::move(running.write_end)]() mutable {
            try {
                const pid_t child = spawn(command, descriptors);
                lifeline.arm(child);
                result.set_value(child);
                // It stays a zombie, so that its id names no other group when we kill this one.
                siginfo_t info{};
                while (::waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
                }
            } catch (...) {
                result.set_exception(std::current_exception());
            }
            held = {};
        });
        id = started.get();
    }

    void write() {
        if (sent < unsent.size()) {
            const ssize_t count = ::write(input.write_end.number(), unsent.data() + sent, unsent.size() - sent);
            if (count > 0) sent += static_cast<std::size_t>(count);
        }
        if (sent < unsent.size()) return;
        unsent.clear();
        sent = 0;
        if (closing) input.write_end = {};
    }
};

Child::Child(const Command& command, int input, const std::vector<int>& outputs) : state_(std::make_unique<State>()) {
    std::vector<int> descriptors(stream_count, -1);
    descriptors.at(static_cast<std::size_t>(input)) = state_->input.read_end.number();
    never_block(state_->input.write_end);
    std::vector<Descriptor> write_ends;
    for (const int output : outputs) {
        Pipe pipe = Pipe::open();
        never_block(pipe.read_end);
        descriptors.at(static_cast<std::size_t>(output)) = pipe.write_end.number();
        state_->outputs.at(static_cast<std::size_t>(output)).source = std::move(pipe.read_end);
        write_ends.push_back(std::move(pipe.write_end));
    }
    descriptors.push_back(state_->lifeline.end_for_child());
    state_->start(command, descriptors);
}

Child::~Child() { end(); }

void Child::send(std::string_view bytes) { state_->unsent += bytes; }

void Child::close_input() { state_->closing = true; }

std::string& Child::received(int descriptor) {
    return state_->outputs.at(static_cast<std::size_t>(descriptor)).received;
}

bool Child::pump() {
    State& state = *state_;
    if (state.exit) return false;
    state.write();
    std::array<pollfd, stream_count + 2> watched{};
    for (std::size_t at = 0; at < stream_count; ++at) watched[at] = {state.outputs[at].source.number(), POLLIN, 0};
    watched[stream_count] = {state.unsent.empty() ? -1 : state.input.write_end.number(), POLLOUT, 0};
    watched.back() = {state.running.read_end.number(), POLLIN, 0};
    ::poll(watched.data(), watched.size(), pump_milliseconds);

    for (std::size_t at = 0; at < stream_count; ++at) {
        if (watched[at].revents != 0) state.outputs[at].read();
    }
    if (watched.back().revents != 0) end();
    return !state.exit;
}

bool Child::has_ended() const {
    pollfd running{state_->running.read_end.number(), POLLIN, 0};
    return ::poll(&running, 1, 0) > 0;
}

Exit Child::end() {
    State& state = *state_;
    if (state.exit) return *state.exit;
    ::kill(-state.id, SIGKILL);
    state.parent.join();
    state.lifeline.release();
    int status = 0;
    while (::waitpid(state.id, &status, 0) < 0 && errno == EINTR) {
    }

    // One that left the group may write for ever, and a pipe holds no more than this.
    constexpr int most_reads = 16;
    for (Output& output : state.outputs) {
        for (int reads = 0; reads < most_reads && output.read();) ++reads;
    }
    return state.exit.emplace(WIFSIGNALED(status) ? Exit{Exit::Kind::signalled, WTERMSIG(status)}
                                                  : Exit{Exit::Kind::exited, WEXITSTATUS(status)});
}

}  // namespace fika::process
