#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "fika/support/platform/environment.hpp"

namespace fika::cli {

/// Times the stages of a run, and shows the current one on a terminal once the run is slow enough to need that.
class Stages {
public:
    explicit Stages(bool show_progress) : show_progress_(show_progress) {}

    /// Starts a stage. `name` must be a literal.
    void begin(const char* name);
    /// Says how far the current stage has come, beside its name. Any thread may call it.
    void report(std::string detail);
    /// Ends the current stage. `counts` says how much it did, for `--timings`.
    void end(std::string counts);

    /// Takes the progress line away. Call it before printing anything.
    void hide_progress() { ticker_ = {}; }

    /// What `--timings` prints.
    [[nodiscard]] std::string table() const;

private:
    using Clock = std::chrono::steady_clock;

    struct Moment {
        Clock::time_point wall = Clock::now();
        std::chrono::microseconds cpu = platform::processor_time();
    };

    struct Stage {
        std::string_view name;
        Moment begin;
        Moment end;
        std::string counts;
    };

    void tick(const std::stop_token& stop) const;

    bool show_progress_;
    Moment start_;
    std::vector<Stage> stages_;
    mutable std::mutex mutex_;  ///< For what the ticker reads: the name of the last stage, and the detail.
    std::string detail_;
    std::jthread ticker_;
};

}  // namespace fika::cli
