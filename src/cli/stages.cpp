#include "stages.hpp"

#include <condition_variable>
#include <cstdio>

#include <fmt/core.h>

#include "fika/report/text/terminal.hpp"
#include "fika/support/base/limits.hpp"
#include "fika/support/platform/environment.hpp"

namespace fika::cli {

void Stages::begin(const char* name) {
    const std::lock_guard lock(mutex_);
    stages_.push_back({.name = name});
    detail_.clear();
    if (show_progress_ && !ticker_.joinable())
        ticker_ = std::jthread([this](const std::stop_token& stop) { tick(stop); });
}

void Stages::report(std::string detail) {
    const std::lock_guard lock(mutex_);
    detail_ = detail.empty() ? "" : ": " + std::move(detail);
}

void Stages::end(std::string counts) {
    stages_.back().end = {};
    stages_.back().counts = std::move(counts);
}

void Stages::tick(const std::stop_token& stop) const {
    using namespace std::chrono_literals;
    constexpr std::string_view clear_line = "\r\x1B[K";
    std::unique_lock lock(mutex_);
    std::condition_variable_any never;
    bool shown = false;
    while (!never.wait_for(lock, stop, shown ? 100ms : 500ms, [&] { return stop.stop_requested(); })) {
        const std::chrono::duration<double> elapsed = Clock::now() - start_.wall;
        std::fputs(fmt::format("{}{:.1f} s  {}{}", clear_line, elapsed.count(), stages_.back().name, detail_).c_str(),
                   stderr);
        shown = true;
    }
    if (shown) std::fwrite(clear_line.data(), 1, clear_line.size(), stderr);
}

std::string Stages::table() const {
    std::vector<std::vector<std::string>> rows{{"Stage", "Wall ms", "CPU ms", "Work"}};
    const auto add_row = [&](const Stage& stage) {
        const std::chrono::duration<double, std::milli> wall = stage.end.wall - stage.begin.wall;
        const double cpu = std::chrono::duration<double, std::milli>(stage.end.cpu - stage.begin.cpu).count();
        rows.push_back(
            {std::string(stage.name), fmt::format("{:.1f}", wall.count()), fmt::format("{:.1f}", cpu), stage.counts});
    };
    for (const Stage& stage : stages_) add_row(stage);
    add_row({"total", start_, {}, fmt::format("{} MiB at most", platform::peak_memory() / Limits::mebibyte)});
    return report::format_table(rows, "<>><");
}

}  // namespace fika::cli
