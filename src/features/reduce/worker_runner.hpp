#pragma once

#include "incremental_compiler.hpp"
#include "worker_pool.hpp"

namespace fika::reduce {

/// Trials in warm JVMs: an incremental compile in memory, then the test in a new class loader.
class WorkerRunner final : public TrialRunner {
public:
    WorkerRunner(WorkerPool& pool, const IncrementalCompiler& compiler, const TestName& test,
                 process::Clock::time_point end);

    /// A run of the original files has all the time that it needs, and sets the deadline of the others.
    Trial run(const Variant& variant, unsigned lane) override;
    Trial run_clean(const Variant& variant) override;
    bool isolate_more() override;

private:
    /// What each run gets anew.
    enum class Isolation : std::uint8_t { project_classes, all_classes, jvm };

    [[nodiscard]] Trial run_test(const Build& build, unsigned lane, const worker::Deadline& deadline);
    [[nodiscard]] worker::Deadline trial_deadline() const;

    WorkerPool& pool_;
    const IncrementalCompiler& compiler_;
    worker::TestSelector test_;
    process::Clock::time_point end_;
    Isolation isolation_ = Isolation::project_classes;
    Build base_;
    std::chrono::milliseconds usual_time_{};
    std::vector<std::size_t> warm_jvm_;  ///< For each lane, the `starts()` of the JVM that has run the test.
};

}  // namespace fika::reduce
