#include "fika/execution/proof/proof.hpp"

#include <algorithm>
#include <mutex>

#include "entry_rule.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/process/interrupt.hpp"

namespace fika::proof {
namespace {

worker::Instrumented instrument_for_proof(const worker::Runtime& runtime, const program::Program& program,
                                          const ProofPlan& plan, const Context& context) {
    std::vector<program::MethodId> watched = plan.watched;
    sort_unique(watched);
    const auto is_watched = [&](const program::Method& method) {
        return std::ranges::binary_search(watched, method.id);
    };
    return worker::instrument(
        runtime, program,
        {.sites = plan.sites, .lines = true, .guards = true, .within = is_watched, .methods_everywhere = true},
        context);
}

std::string problem_of(const worker::TestResult& result) {
    if (!result.problem.empty()) return result.problem;
    if (!result.failure.empty()) return result.failure.front().describe();
    return result.status == worker::TestStatus::skipped ? "it is disabled" : "";
}

/// Leaves each site once, with its strongest evidence.
void keep_strongest(std::vector<SiteEvidence>& sites) {
    std::ranges::sort(sites, [](const SiteEvidence& a, const SiteEvidence& b) {
        return std::tie(a.site, b.evidence, a.detail, a.receiver) < std::tie(b.site, a.evidence, b.detail, b.receiver);
    });
    const auto same_site = [](const SiteEvidence& a, const SiteEvidence& b) { return a.site == b.site; };
    sites.erase(std::unique(sites.begin(), sites.end(), same_site), sites.end());
}

bool proves_any(const TestProof& test) {
    return std::ranges::find(test.sites, Evidence::proven, &SiteEvidence::evidence) != test.sites.end();
}

void add_round(TestProof& test, const TestProof& again) {
    if (test.status == worker::TestStatus::passed || again.status == worker::TestStatus::timed_out) {
        test.status = again.status;
        test.problem = again.problem;
    }
    for (SiteEvidence& seen : test.sites) {
        if (seen.evidence == Evidence::proven && !again.proves(seen.site)) seen.evidence = Evidence::unsteady;
    }
}

worker::Compilation share_of(const worker::SourceFile& file, const worker::Compilation& joint) {
    const std::string_view top_level = before_last(file.path, '.');
    worker::Compilation share;
    for (const worker::ClassBytes& type : joint.classes) {
        if (type.name == top_level || type.name.starts_with(std::string(top_level) + '$'))
            share.classes.push_back(type);
    }
    return share;
}

/// A file that compiled, and whose tests may run.
struct Candidate {
    ScenarioProof& proof;
    const worker::Classes& compiled;
    worker::Classes guarded;
};

}  // namespace

struct Prover::State {
    State(const worker::Runtime& runtime, const worker::ClassPath& class_path, const program::Program& loaded,
          ProofPlan wanted, const Context& context)
        : program(loaded),
          plan(std::move(wanted)),
          instrumented(instrument_for_proof(runtime, loaded, plan, context)),
          environment(runtime, class_path, instrumented),
          entry_rule(loaded, context),
          compiler(environment) {
        instrumented.classes = {};
    }

    worker::Compilation compile_files(std::span<const worker::SourceFile> files, process::Clock::time_point end) {
        worker::CompileOptions options{.flags = plan.javac_flags};
        options.deadline.end = end;
        const std::lock_guard lock(compiling);
        return compile(compiler, {files.begin(), files.end()}, options);
    }

    worker::Classes guarded(const worker::Classes& classes) {
        const std::lock_guard lock(compiling);
        return with_guards(compiler, classes);
    }

    /// False if it was abandoned.
    bool run_round(unsigned round, worker::Worker& worker, Candidate& candidate, const ProofOptions& options) const {
        for (TestProof& test : candidate.proof.tests) {
            if (round > 0 && !proves_any(test)) continue;
            worker::SiteCallLog log;
            const worker::TestRun run =
                run_tests(worker, {{test.type, test.method}},
                          {.fresh = options.fresh, .classes = candidate.guarded, .deadline = options.deadline}, &log);
            if (!run.complete) return false;
            TestProof seen{test.type, test.method};
            ScenarioClasses scenario(candidate.compiled, program);
            scenario.adopt_helpers(log.insiders);
            judge(seen, run, log.calls, scenario);
            if (round > 0) add_round(test, seen);
            if (round == 0) test = std::move(seen);
        }
        return true;
    }

    void judge(TestProof& test, const worker::TestRun& run, const std::vector<worker::SiteCall>& calls,
               const ScenarioClasses& scenario) const {
        std::vector<program::MethodId> entered;
        for (const worker::TestResult& result : run.results) {
            if (test.status == worker::TestStatus::passed || result.status == worker::TestStatus::timed_out) {
                test.status = result.status;
                test.problem = environment.runtime().without_scratch_names(problem_of(result));
            }
            for (const worker::Trace::Hit& hit : result.trace.hits) {
                const worker::Probe& probe = instrumented.probes[hit.probe];
                if (probe.kind == worker::Probe::Kind::method) entered.push_back(probe.at.method);
                if (probe.kind == worker::Probe::Kind::line) test.ran.push_back(probe.at);
            }
        }
        sort_unique(entered);
        sort_unique(test.ran);
        const auto has_exited = [](const worker::TestResult& result) {
            return result.status == worker::TestStatus::crashed;
        };
        if (test.status == worker::TestStatus::timed_out || std::ranges::any_of(run.results, has_exited)) return;
        for (const worker::SiteCall& call : calls) test.sites.push_back(weigh(call, scenario, entered));
        keep_strongest(test.sites);
    }

    [[nodiscard]] SiteEvidence weigh(const worker::SiteCall& call, const ScenarioClasses& scenario,
                                     std::span<const program::MethodId> entered) const {
        const worker::Site& site = plan.sites.at(call.site);
        const auto found = [&](Evidence evidence, std::string detail = {}) {
            return SiteEvidence{call.site, evidence, std::move(detail), call.receiver};
        };
        if (call.landing == worker::SiteCall::Landing::not_linked) return found(Evidence::not_linked);
        if (call.landing == worker::SiteCall::Landing::null_receiver) return found(Evidence::null_receiver);
        if (call.landing != worker::SiteCall::Landing::target ||
            (site.target.name == "<init>" && scenario.mocks_constructors())) {
            const std::string owner = replaced(site.target.owner, '/', '.');
            return found(Evidence::stand_in, call.receiver.empty() ? owner : call.receiver);
        }
        const std::optional<std::string> objection = entry_rule.objection(call, site, scenario, entered);
        return objection ? found(Evidence::no_entry_point, *objection) : found(Evidence::proven);
    }

    const program::Program& program;
    ProofPlan plan;
    worker::Instrumented instrumented;
    worker::Environment environment;
    EntryRule entry_rule;
    std::mutex compiling;
    worker::Worker compiler;
};

Prover::Prover(const worker::Runtime& runtime, const worker::ClassPath& class_path, const program::Program& program,
               const ProofPlan& plan, const Context& context)
    : state_(std::make_unique<State>(runtime, class_path, program, plan, context)) {}

Prover::~Prover() = default;

std::vector<ScenarioProof> Prover::prove(std::span<const worker::SourceFile> files, const ProofOptions& options) const {
    using Stage = ScenarioProof::State;
    const process::InterruptWatch interrupt;
    std::vector<ScenarioProof> proofs(files.size());
    std::vector<worker::Compilation> compilations(files.size());
    std::vector<Candidate> candidates;
    std::optional<worker::Compilation> joint;
    if (options.files_are_independent) joint = state_->compile_files(files, options.deadline.end);
    for (std::size_t at = 0; at < files.size() && !interrupt.fired(); ++at) {
        ScenarioProof& proof = proofs[at];
        const worker::Compilation& compiled = compilations[at] =
            joint && joint->succeeded() ? share_of(files[at], *joint)
                                        : state_->compile_files(files.subspan(at, 1), options.deadline.end);
        if (compiled.outcome == worker::Outcome::abandoned) break;
        for (const worker::CompileError& error : compiled.errors)
            proof.problem += (proof.problem.empty() ? "" : "\n") + error.describe();
        const ScenarioClasses classes(compiled.classes, state_->program);
        if (compiled.succeeded()) proof.problem = classes.refusal();
        if (!proof.problem.empty()) {
            proof.state = compiled.succeeded() ? Stage::refused : Stage::does_not_compile;
            continue;
        }
        for (const worker::TestSelector& test : classes.tests()) proof.tests.push_back({test.type, test.method});
        candidates.push_back({proof, compiled.classes, state_->guarded(compiled.classes)});
    }

    worker::Worker worker(state_->environment);
    bool going = true;
    for (unsigned round = 0; round < ProofOptions::rounds; ++round) {
        worker.stop();
        for (Candidate& candidate : candidates) {
            going = going && !interrupt.fired() && state_->run_round(round, worker, candidate, options);
            if (going && round + 1 == ProofOptions::rounds) candidate.proof.state = Stage::ran;
        }
    }
    for (ScenarioProof& proof : proofs) {
        if (proof.state != Stage::ran) proof.tests.clear();
    }
    return proofs;
}

std::string_view Prover::unprovable_because(std::size_t site) const {
    return state_->instrumented.sites.at(site).unwatched_because;
}

bool TestProof::proves(std::size_t site) const {
    const auto found = std::ranges::find(sites, site, &SiteEvidence::site);
    return found != sites.end() && found->evidence == Evidence::proven;
}

bool TestProof::entered(program::MethodId watched) const {
    const auto found = std::ranges::lower_bound(ran, program::CodeLocation{watched, 0});
    return found != ran.end() && found->method == watched;
}

std::size_t TestProof::progress(std::span<const program::MethodId> path) const {
    const auto missed = std::ranges::find_if(path, [&](program::MethodId method) { return !entered(method); });
    return static_cast<std::size_t>(missed - path.begin());
}

}  // namespace fika::proof
