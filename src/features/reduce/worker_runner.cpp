#include "trial_runners.hpp"

namespace fika::reduce {
namespace {

Trial trial_from_failed(Build build) {
    return {build.abandoned ? Trial::End::abandoned : Trial::End::does_not_compile,
            std::move(build.errors),
            {},
            "it does not compile"};
}

class WorkerRunner final : public TrialRunner {
public:
    WorkerRunner(WorkerPool& pool, const IncrementalCompiler& compiler, const TestName& test,
                 process::Clock::time_point end)
        : pool_(pool),
          compiler_(compiler),
          test_(selector_of(test)),
          end_(end),
          base_(compiler.original()),
          warm_jvm_(pool.lanes()) {}

    Trial run(const Variant& variant, unsigned lane) override {
        worker::Deadline patient = worker::TestRunOptions().deadline;
        if (variant == compiler_.original().variant) {
            const process::Clock::time_point start = process::Clock::now();
            Trial trial = run_test(compiler_.original(), lane, patient);
            usual_time_ = std::chrono::ceil<std::chrono::milliseconds>(process::Clock::now() - start);
            return trial;
        }

        Build build = compiler_.update(base_, variant, pool_.worker(lane), end_);
        if (!build.succeeded()) return trial_from_failed(std::move(build));
        // A JVM that has yet to load the test framework would miss a deadline that was measured in a warm one.
        if (isolation_ != Isolation::jvm && warm_jvm_[lane] != pool_.worker(lane).starts()) {
            patient.end = end_;
            if (run_test(base_, lane, patient).end == Trial::End::abandoned) return {Trial::End::abandoned};
        }
        Trial trial = run_test(build, lane, trial_deadline());
        trial.adopt = [this, build = std::move(build)] { base_ = build; };
        return trial;
    }

    Trial run_clean(const Variant& variant) override {
        for (unsigned lane = 0; lane < pool_.lanes(); ++lane) pool_.worker(lane).stop();
        const worker::Environment without_probes(pool_.environment().runtime(), pool_.environment().class_path());
        worker::Worker worker(without_probes);
        Build build = compiler_.rebuild(variant, worker);
        if (!build.succeeded()) return trial_from_failed(std::move(build));
        return trial_from(
            worker::run_tests(worker, {test_}, {.classes = compiler_.classes_of(build, &Compiled::classes)}));
    }

    bool isolate_more() override {
        if (isolation_ == Isolation::jvm) return false;
        isolation_ = isolation_ == Isolation::project_classes ? Isolation::all_classes : Isolation::jvm;
        return true;
    }

private:
    /// What each run gets anew.
    enum class Isolation : std::uint8_t { project_classes, all_classes, jvm };

    [[nodiscard]] Trial run_test(const Build& build, unsigned lane, const worker::Deadline& deadline) {
        worker::Worker& worker = pool_.worker(lane);
        if (isolation_ == Isolation::jvm) worker.stop();
        const worker::TestRun run = worker::run_tests(
            worker, {test_},
            {.fresh = isolation_ == Isolation::project_classes ? worker::Fresh::project : worker::Fresh::everything,
             .classes = compiler_.classes_of(build, &Compiled::guarded),
             .deadline = deadline});
        warm_jvm_[lane] = worker.starts();
        return trial_from(run);
    }

    [[nodiscard]] worker::Deadline trial_deadline() const {
        using namespace std::chrono_literals;
        return {.cpu = 1s + 5 * usual_time_, .wall = 10s + 20 * usual_time_, .end = end_};
    }

    WorkerPool& pool_;
    const IncrementalCompiler& compiler_;
    worker::TestSelector test_;
    process::Clock::time_point end_;
    Isolation isolation_ = Isolation::project_classes;
    Build base_;
    std::chrono::milliseconds usual_time_{};
    std::vector<std::size_t> warm_jvm_;  ///< For each lane, the `starts()` of the JVM that has run the test.
};

}  // namespace

std::unique_ptr<TrialRunner> make_worker_runner(WorkerPool& pool, const IncrementalCompiler& compiler,
                                                const TestName& test, process::Clock::time_point end) {
    return std::make_unique<WorkerRunner>(pool, compiler, test, end);
}

}  // namespace fika::reduce
