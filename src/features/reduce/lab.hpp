#pragma once

#include <deque>

#include "codebase.hpp"
#include "fika/execution/jvm/tests.hpp"

namespace fika::reduce {

struct CodeLine {
    UnitId unit;
    Line line = 0;

    auto operator<=>(const CodeLine&) const = default;
};

/// A JVM for each lane, all over the project's classes with guards and line probes.
class Lab {
public:
    /// Only the units that `is_traced` accepts get probes.
    Lab(const Codebase& codebase, const jvm::Runtime& runtime, const jvm::ClassPath& class_path,
        const std::function<bool(UnitId)>& is_traced, unsigned lanes, const Context& context);

    [[nodiscard]] unsigned lanes() const { return static_cast<unsigned>(workers_.size()); }
    [[nodiscard]] jvm::Worker& worker(unsigned lane) { return workers_[lane]; }
    [[nodiscard]] const jvm::Space& space() const { return space_; }

    /// These are sorted.
    [[nodiscard]] std::vector<CodeLine> lines_hit(const jvm::Trace& trace) const;
    [[nodiscard]] std::vector<CodeLine> traced_lines() const;

private:
    [[nodiscard]] CodeLine line_of(const jvm::Probe& probe) const;

    const Codebase& codebase_;
    jvm::Instrumented instrumented_;
    jvm::Space space_;
    std::deque<jvm::Worker> workers_;
};

jvm::TestSelector selector_of(const TestName& test);

/// The failures among a run's results, or what happened instead.
Attempt attempt_from(const jvm::TestRun& run);

}  // namespace fika::reduce
