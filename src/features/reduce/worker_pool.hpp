#pragma once

#include <deque>

#include "codebase.hpp"
#include "fika/execution/worker/tests.hpp"

namespace fika::reduce {

struct CodeLine {
    UnitId unit;
    Line line = 0;

    auto operator<=>(const CodeLine&) const = default;
};

/// One JVM for each lane. All run the project's classes with line probes, and with guards against endless loops.
class WorkerPool {
public:
    /// Only the units that `is_traced` accepts get probes.
    WorkerPool(const Codebase& codebase, const worker::Runtime& runtime, const worker::ClassPath& class_path,
               const std::function<bool(UnitId)>& is_traced, unsigned lanes, const Context& context);

    [[nodiscard]] unsigned lanes() const { return static_cast<unsigned>(workers_.size()); }
    [[nodiscard]] worker::Worker& worker(unsigned lane) { return workers_[lane]; }
    [[nodiscard]] const worker::Environment& environment() const { return environment_; }

    /// These are sorted.
    [[nodiscard]] std::vector<CodeLine> lines_run(std::span<const worker::TestResult> results) const;
    [[nodiscard]] std::vector<CodeLine> traced_lines() const;

private:
    [[nodiscard]] CodeLine line_of(const worker::Probe& probe) const;

    const Codebase& codebase_;
    worker::Instrumented instrumented_;
    worker::Environment environment_;
    std::deque<worker::Worker> workers_;
};

worker::TestSelector selector_of(const TestName& test);

/// The failures among a run's results, or what happened instead.
Trial trial_from(const worker::TestRun& run);

}  // namespace fika::reduce
