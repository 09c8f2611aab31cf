#include "worker_rig.hpp"

namespace fika::reduce {
namespace {

Attempt attempt_from_failed(Build build) {
    return {build.abandoned ? Attempt::End::abandoned : Attempt::End::does_not_compile,
            std::move(build.errors),
            {},
            "it does not compile"};
}

}  // namespace

WorkerRig::WorkerRig(Lab& lab, const Builder& builder, const TestName& test, process::Clock::time_point end)
    : lab_(lab),
      builder_(builder),
      test_(selector_of(test)),
      end_(end),
      base_(builder.original()),
      warm_jvm_(lab.lanes()) {}

Attempt WorkerRig::run(const Draft& draft, unsigned lane) {
    worker::Deadline patient = worker::TestRunOptions().deadline;
    if (draft == builder_.original().draft) {
        const process::Clock::time_point start = process::Clock::now();
        Attempt attempt = run_test(builder_.original(), lane, patient);
        usual_time_ = std::chrono::ceil<std::chrono::milliseconds>(process::Clock::now() - start);
        return attempt;
    }

    Build build = builder_.update(base_, draft, lab_.worker(lane), end_);
    if (!build.succeeded()) return attempt_from_failed(std::move(build));
    // A JVM that has yet to load the test framework would miss a deadline that was measured in a warm one.
    if (isolation_ != Isolation::jvm && warm_jvm_[lane] != lab_.worker(lane).starts()) {
        patient.end = end_;
        if (run_test(base_, lane, patient).end == Attempt::End::abandoned) return {Attempt::End::abandoned};
    }
    Attempt attempt = run_test(build, lane, trial_deadline());
    attempt.adopt = [this, build = std::move(build)] { base_ = build; };
    return attempt;
}

worker::Deadline WorkerRig::trial_deadline() const {
    using namespace std::chrono_literals;
    return {.cpu = 1s + 5 * usual_time_, .wall = 10s + 20 * usual_time_, .end = end_};
}

Attempt WorkerRig::run_test(const Build& build, unsigned lane, const worker::Deadline& deadline) {
    worker::Worker& worker = lab_.worker(lane);
    if (isolation_ == Isolation::jvm) worker.stop();
    const worker::TestRun run = worker::run_tests(
        worker, {test_},
        {.fresh = isolation_ == Isolation::project_classes ? worker::Fresh::project : worker::Fresh::everything,
         .classes = builder_.classes_of(build, &Compiled::guarded),
         .deadline = deadline});
    warm_jvm_[lane] = worker.starts();
    return attempt_from(run);
}

Attempt WorkerRig::run_clean(const Draft& draft) {
    for (unsigned lane = 0; lane < lab_.lanes(); ++lane) lab_.worker(lane).stop();
    const worker::Environment without_probes(lab_.environment().runtime(), lab_.environment().class_path());
    worker::Worker worker(without_probes);
    Build build = builder_.rebuild(draft, worker);
    if (!build.succeeded()) return attempt_from_failed(std::move(build));
    return attempt_from(
        worker::run_tests(worker, {test_}, {.classes = builder_.classes_of(build, &Compiled::classes)}));
}

bool WorkerRig::isolate_more() {
    if (isolation_ == Isolation::jvm) return false;
    isolation_ = isolation_ == Isolation::project_classes ? Isolation::all_classes : Isolation::jvm;
    return true;
}

}  // namespace fika::reduce
