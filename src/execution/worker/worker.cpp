#include "fika/execution/worker/worker.hpp"

#include <fmt/core.h>

#include "fika/execution/worker/thrown.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/platform/system.hpp"
#include "fika/support/process/interrupt.hpp"
#include "launch.hpp"

namespace fika::worker {
namespace {

using process::Clock;

constexpr int output_descriptor = 1;
constexpr int error_descriptor = 2;
// Other systems have only the standard streams to give, and run nothing but javac in a worker.
constexpr int request_descriptor = platform::on_linux ? 3 : 0;
constexpr int reply_descriptor = platform::on_linux ? 4 : 1;
constexpr std::chrono::seconds start_time{120};
/// The JVM keeps its own deadlines. This extra time is for a JVM that is too stuck to do so.
constexpr std::chrono::seconds watchdog_allowance{10};
constexpr std::chrono::milliseconds longest_step = std::chrono::hours(24 * 365);
constexpr std::size_t kept_output = 2000;

/// What the worker's `Channel` sends.
struct Message {
    enum class Kind : std::uint8_t { ready, part, done, retired, refused, timed_out, failed };

    Kind kind;
    std::string content;
};

Reply ended(Reply reply, Outcome outcome, std::string problem) {
    reply.outcome = outcome;
    reply.problem = std::move(problem);
    return reply;
}

std::string describe_failure(const Failure& failure) {
    if (failure.empty()) return "the worker failed";
    std::string text = failure.front().describe();
    if (failure.size() > 1) text += ", caused by " + failure.back().describe();
    return text;
}

}  // namespace

class Worker::Jvm {
public:
    explicit Jvm(const Environment& environment)
        : java_home_(environment.runtime().settings().java_home),
          scratch_(environment.runtime().folder()),
          child_(launch_command(environment, scratch_.path()), request_descriptor,
                 platform::on_linux ? std::vector{output_descriptor, error_descriptor, reply_descriptor}
                                    : std::vector{error_descriptor, reply_descriptor}) {}

    [[nodiscard]] bool is_retired() const { return retired_; }

    /// Whether it has ended since the last request, as a thread that was left behind can make it.
    [[nodiscard]] bool has_ended() const { return child_.has_ended(); }

    Reply exchange(const Writer& request, const Deadline& deadline, const OnPart& on_part) {
        const process::InterruptWatch interrupt;
        const auto step_time = std::min(deadline.wall, longest_step) + watchdog_allowance;
        Clock::time_point step_end = Clock::now() + (ready_ ? step_time : start_time);
        child_.send(request.bytes());
        Reply reply;
        for (bool running = true; running;) {
            running = child_.pump();
            keep_output();
            for (Message& message : take_messages()) {
                step_end = Clock::now() + step_time;
                if (message.kind == Message::Kind::ready) {
                    ready_ = true;
                } else if (message.kind == Message::Kind::part) {
                    reply.parts.push_back(std::move(message.content));
                    if (on_part) on_part(reply.parts.back());
                } else {
                    return conclude(std::move(reply), message);
                }
            }
            if (interrupt.fired()) return ended(std::move(reply), Outcome::abandoned, "it was interrupted");
            if (Clock::now() >= deadline.end) return ended(std::move(reply), Outcome::abandoned, "the time was up");
            if (Clock::now() < step_end) continue;
            if (!ready_) throw_no_start("it timed out");
            return conclude(std::move(reply), {Message::Kind::timed_out});
        }
        const std::string exit = child_.end().describe();
        if (!ready_) throw_no_start("it " + exit);
        return ended(std::move(reply), Outcome::crashed, "the JVM " + exit);
    }

private:
    Reply conclude(Reply reply, const Message& last) {
        Reader reader(last.content);
        switch (last.kind) {
            case Message::Kind::retired: retired_ = true; return reply;
            case Message::Kind::done: return reply;
            case Message::Kind::refused: throw InputError{reader.text(), reader.text(), reader.text()};
            case Message::Kind::timed_out:
                return ended(std::move(reply), Outcome::timed_out, "it ran past its deadline");
            case Message::Kind::failed:
                return ended(std::move(reply), Outcome::crashed, describe_failure(read_failure(reader)));
            default: return ended(std::move(reply), Outcome::crashed, "it wrote into the worker's own pipe");
        }
    }

    std::vector<Message> take_messages() {
        constexpr std::size_t header_size = 5;
        std::string& received = child_.received(reply_descriptor);
        std::vector<Message> messages;
        std::string_view rest = received;
        while (rest.size() >= header_size) {
            Reader reader(rest);
            const Message::Kind kind{reader.u8()};
            const std::uint32_t size = reader.u32();
            if (kind > Message::Kind::failed) return {{kind, {}}};
            if (reader.rest().size() < size) break;
            messages.push_back({kind, std::string(reader.bytes(size))});
            rest = reader.rest();
        }
        received.erase(0, received.size() - rest.size());
        return messages;
    }

    /// What the JVM itself prints explains a failed start. Later, the pipes only have to be kept empty.
    void keep_output() {
        for (const int descriptor : {output_descriptor, error_descriptor}) {
            if (descriptor == reply_descriptor) continue;
            std::string& received = child_.received(descriptor);
            if (output_.size() < kept_output) output_ += received.substr(0, kept_output);
            received.clear();
        }
    }

    [[noreturn]] void throw_no_start(const std::string& otherwise) const {
        const std::string said = replaced(trim(output_), '\n', ' ');
        throw InputError(java_home_ / "bin/java", "the JVM did not start: " + (said.empty() ? otherwise : said),
                         "Check --jdk and --heap");
    }

    Path java_home_;
    process::TemporaryFolder scratch_;
    process::Child child_;
    std::string output_;
    bool ready_ = false;
    bool retired_ = false;
};

Worker::Worker(const Environment& environment) : environment_(environment) {}

Worker::~Worker() = default;

Reply Worker::call(std::string_view handler, const Writer& request, const Deadline& deadline, const OnPart& on_part) {
    if (Clock::now() >= deadline.end) return ended({}, Outcome::abandoned, "the time was up");
    const auto milliseconds = [](std::chrono::milliseconds time) {
        return static_cast<std::uint64_t>(std::min(time, longest_step).count());
    };
    Writer header;
    header.text(handler).u64(milliseconds(deadline.cpu)).u64(milliseconds(deadline.wall));
    Writer message;
    message.count(header.size() + request.size()).raw(header.bytes()).raw(request.bytes());

    // Held here meanwhile, so that an exception leaves no JVM in the middle of a request.
    std::unique_ptr<Jvm> jvm = std::move(jvm_);
    if (!jvm || jvm->has_ended()) {
        jvm = std::make_unique<Jvm>(environment_);
        ++starts_;
    }
    Reply reply = jvm->exchange(message, deadline, on_part);
    if (reply.outcome == Outcome::done && !jvm->is_retired()) jvm_ = std::move(jvm);
    return reply;
}

void Worker::stop() { jvm_.reset(); }

}  // namespace fika::worker
