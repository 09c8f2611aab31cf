#include "fika/execution/jvm/proof.hpp"

#include <algorithm>
#include <mutex>

#include "entry_rule.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/process/interrupt.hpp"

namespace fika::jvm {
namespace {

Instrumented instrument_for_proof(const program::Program& program, const ProofPlan& plan, const Context& context) {
    std::vector<program::MethodId> watched = plan.watched;
    sort_unique(watched);
    const auto is_watched = [&](const program::Method& method) {
        return std::ranges::binary_search(watched, method.id);
    };
    return instrument(
        program, {.sites = plan.sites, .lines = true, .guards = true, .within = is_watched, .methods_everywhere = true},
        context);
}

std::string problem_of(const TestResult& result) {
    if (!result.problem.empty()) return result.problem;
    if (!result.failure.empty()) return result.failure.front().describe();
    return result.status == TestStatus::skipped ? "it is disabled" : "";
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
    if (test.status == TestStatus::passed || again.status == TestStatus::timed_out) {
        test.status = again.status;
        test.problem = again.problem;
    }
    for (SiteEvidence& seen : test.sites) {
        if (seen.evidence == Evidence::proven && !again.proves(seen.site)) seen.evidence = Evidence::unsteady;
    }
}

Compilation share_of(const SourceFile& file, const Compilation& joint) {
    const std::string_view top_level = before_last(file.path, '.');
    Compilation share;
    for (const ClassBytes& type : joint.classes) {
        if (type.name == top_level || type.name.starts_with(std::string(top_level) + '$'))
            share.classes.push_back(type);
    }
    return share;
}

/// A file that compiled, and whose tests may run.
struct Candidate {
    ScenarioProof& proof;
    const Classes& compiled;
    Classes guarded;
};

}  // namespace

struct Prover::State {
    State(const Runtime& runtime, const ClassPath& class_path, const program::Program& loaded, ProofPlan wanted,
          const Context& context)
        : program(loaded),
          plan(std::move(wanted)),
          instrumented(instrument_for_proof(loaded, plan, context)),
          space(runtime, class_path, instrumented),
          entry_rule(loaded, context),
          compiler(space) {
        instrumented.classes = {};
    }

    Compilation compile_files(std::span<const SourceFile> files, process::Clock::time_point end) {
        CompileOptions options{.flags = plan.javac_flags};
        options.deadline.end = end;
        const std::lock_guard lock(compiling);
        return compile(compiler, {files.begin(), files.end()}, options);
    }

    /// False if it was abandoned.
    bool run_round(unsigned round, Worker& worker, Candidate& candidate, const ProofOptions& options) const {
        for (TestProof& test : candidate.proof.tests) {
            if (round > 0 && !proves_any(test)) continue;
            Testimony testimony;
            const TestRun run = run_tests(worker, {{test.type, test.method}},
                                          {.classes = candidate.guarded, .deadline = options.deadline}, &testimony);
            if (!run.complete) return false;
            TestProof seen{test.type, test.method};
            ScenarioClasses scenario(candidate.compiled, program);
            scenario.adopt_helpers(testimony.insiders);
            judge(seen, run, testimony.sightings, scenario);
            if (round > 0) add_round(test, seen);
            if (round == 0) test = std::move(seen);
        }
        return true;
    }

    void judge(TestProof& test, const TestRun& run, const std::vector<Sighting>& sightings,
               const ScenarioClasses& scenario) const {
        std::vector<program::MethodId> entered;
        for (const TestResult& result : run.results) {
            if (test.status == TestStatus::passed || result.status == TestStatus::timed_out) {
                test.status = result.status;
                test.problem = space.runtime().without_scratch_names(problem_of(result));
            }
            for (const Trace::Hit& hit : result.trace.hits) {
                const Probe& probe = instrumented.probes[hit.probe];
                if (probe.kind == Probe::Kind::method) entered.push_back(probe.at.method);
                if (probe.kind == Probe::Kind::line) test.ran.push_back(probe.at);
            }
        }
        sort_unique(entered);
        sort_unique(test.ran);
        const auto has_exited = [](const TestResult& result) { return result.status == TestStatus::crashed; };
        if (test.status == TestStatus::timed_out || std::ranges::any_of(run.results, has_exited)) return;
        for (const Sighting& sighting : sightings) test.sites.push_back(weigh(sighting, scenario, entered));
        keep_strongest(test.sites);
    }

    [[nodiscard]] SiteEvidence weigh(const Sighting& sighting, const ScenarioClasses& scenario,
                                     std::span<const program::MethodId> entered) const {
        const Site& site = plan.sites.at(sighting.site);
        const auto found = [&](Evidence evidence, std::string detail = {}) {
            return SiteEvidence{sighting.site, evidence, std::move(detail), sighting.receiver};
        };
        if (sighting.landing == Sighting::Landing::not_linked) return found(Evidence::not_linked);
        if (sighting.landing == Sighting::Landing::null_receiver) return found(Evidence::null_receiver);
        if (sighting.landing != Sighting::Landing::target ||
            (site.target.name == "<init>" && scenario.mocks_constructors())) {
            const std::string owner = replaced(site.target.owner, '/', '.');
            return found(Evidence::stand_in, sighting.receiver.empty() ? owner : sighting.receiver);
        }
        const std::optional<std::string> objection = entry_rule.objection(sighting, site, scenario, entered);
        return objection ? found(Evidence::no_entry_point, *objection) : found(Evidence::proven);
    }

    const program::Program& program;
    ProofPlan plan;
    Instrumented instrumented;
    Space space;
    EntryRule entry_rule;
    std::mutex compiling;
    Worker compiler;
};

Prover::Prover(const Runtime& runtime, const ClassPath& class_path, const program::Program& program,
               const ProofPlan& plan, const Context& context)
    : state_(std::make_unique<State>(runtime, class_path, program, plan, context)) {}

Prover::~Prover() = default;

std::vector<ScenarioProof> Prover::prove(std::span<const SourceFile> files, const ProofOptions& options) const {
    using Stage = ScenarioProof::State;
    const process::InterruptWatch interrupt;
    std::vector<ScenarioProof> proofs(files.size());
    std::vector<Compilation> compilations(files.size());
    std::vector<Candidate> candidates;
    std::optional<Compilation> joint;
    if (options.files_are_independent) joint = state_->compile_files(files, options.deadline.end);
    for (std::size_t at = 0; at < files.size() && !interrupt.fired(); ++at) {
        ScenarioProof& proof = proofs[at];
        const Compilation& compiled = compilations[at] =
            joint && joint->succeeded() ? share_of(files[at], *joint)
                                        : state_->compile_files(files.subspan(at, 1), options.deadline.end);
        if (compiled.outcome == Outcome::abandoned) break;
        for (const CompileError& error : compiled.errors)
            proof.problem += (proof.problem.empty() ? "" : "\n") + error.describe();
        const ScenarioClasses classes(compiled.classes, state_->program);
        if (compiled.succeeded()) proof.problem = classes.refusal();
        if (!proof.problem.empty()) {
            proof.state = compiled.succeeded() ? Stage::refused : Stage::does_not_compile;
            continue;
        }
        for (const TestSelector& test : classes.tests()) proof.tests.push_back({test.type, test.method});
        candidates.push_back({proof, compiled.classes, with_guards(compiled.classes)});
    }

    Worker worker(state_->space);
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

}  // namespace fika::jvm
