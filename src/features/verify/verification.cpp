#include "fika/features/verify/verification.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "fika/support/base/strings.hpp"
#include "fika/support/process/interrupt.hpp"
#include "progress.hpp"

namespace fika::verify {
namespace {

std::vector<reach::SiteId> untested_sites(const reach::Sites& sites) {
    std::vector<reach::SiteId> ids;
    for (std::size_t at = 0; at < sites.size(); ++at) {
        if (!sites[reach::SiteId(at)].is_covered()) ids.emplace_back(at);
    }
    return ids;
}

proof::ProofPlan plan_for(std::span<const reach::SiteId> ids, const Aims& aims, const findings::Findings& findings) {
    proof::ProofPlan plan;
    for (const reach::SiteId id : ids) {
        const reach::Site& site = findings.sites[id];
        plan.sites.push_back({site.locations(), site.target, site.deferred});
    }
    IdVector<program::MethodId, std::uint8_t> watched(findings.program.method_count());
    for (const Aim& aim : aims.all) {
        for (const reach::Step& step : path_of(aim, findings)) {
            for (const program::MethodId method : {step.method, step.at.method}) {
                if (std::exchange(watched[method], 1) == 0) plan.watched.push_back(method);
            }
        }
    }
    return plan;
}

/// For each file, the aim that it is named after, or null.
std::vector<const Aim*> aims_of(std::span<const ScenarioFile> files, const Aims& aims, const Workers& workers) {
    HashMap<std::string, std::vector<std::size_t>> by_name;
    for (std::size_t at = 0; at < files.size(); ++at) {
        if (!files[at].generated) by_name[Path(files[at].source.path).stem().native()].push_back(at);
    }
    std::vector<const Aim*> found(files.size());
    workers.for_each(aims.all.size(), [&](std::size_t at) {
        const std::vector<std::size_t>* named = lookup(by_name, aims.class_name(at));
        if (named == nullptr) return;
        for (const std::size_t file : *named) found[file] = &aims.all[at];
    });
    return found;
}

class Judge {
public:
    Judge(const findings::Findings& findings, const Aims& aims, std::span<const reach::SiteId> ids,
          const proof::Prover& prover)
        : findings_(findings), aims_(aims), ids_(ids), prover_(prover) {}

    [[nodiscard]] ScenarioVerdict judge(const proof::ScenarioProof& proof, const Aim* aim) const {
        using State = proof::ScenarioProof::State;
        ScenarioVerdict verdict{.message = proof.problem};
        if (aim != nullptr) verdict.aimed_at.assign(aim->sites.begin(), aim->sites.end());
        if (proof.state == State::abandoned) return verdict;
        verdict.result = proof.state == State::does_not_compile ? Result::does_not_compile : Result::not_reached;
        if (proof.state != State::ran) return verdict;

        for (const proof::TestProof& test : proof.tests)
            verdict.result = std::min(verdict.result, verdict.tests.emplace_back(judge(test, aim)).result);
        if (proof.tests.empty()) verdict.message = "it has no test method";
        if (aim != nullptr && verdict.result == Result::not_reached) {
            const auto index = std::ranges::lower_bound(ids_, aim->sites.front()) - ids_.begin();
            if (const std::string_view because = prover_.unprovable_because(static_cast<std::size_t>(index));
                !because.empty())
                verdict.message = "no run can prove its site: " + std::string(because);
        }
        return verdict;
    }

private:
    [[nodiscard]] TestVerdict judge(const proof::TestProof& test, const Aim* aim) const {
        TestVerdict verdict{test.type, test.method, Result::not_reached, test.status, test.problem};
        if (test.status == worker::TestStatus::timed_out) verdict.result = Result::timed_out;
        for (const proof::SiteEvidence& seen : test.sites) {
            const reach::SiteId site = ids_[seen.site];
            verdict.sites.push_back({site, seen.evidence, seen.detail});
            const bool wanted = aim == nullptr || std::ranges::find(aim->sites, site) != aim->sites.end();
            if (wanted && seen.evidence == proof::Evidence::proven) verdict.result = Result::proven;
        }
        // What a test did is lost with its JVM.
        if (verdict.result == Result::proven || (verdict.was_cut_short() && test.ran.empty())) return verdict;
        if (aim != nullptr) verdict.progress = progress_towards(*aim, test, findings_);
        if (aim == nullptr) verdict.progress = best_progress(aims_.all, test, findings_);
        return verdict;
    }

    const findings::Findings& findings_;
    const Aims& aims_;
    std::span<const reach::SiteId> ids_;
    const proof::Prover& prover_;
};

std::vector<reach::SiteId> proven_sites(std::span<const ScenarioVerdict> scenarios) {
    std::vector<reach::SiteId> proven;
    for (const ScenarioVerdict& scenario : scenarios) {
        for (const TestVerdict& test : scenario.tests) {
            for (const SiteReached& reached : test.sites) {
                if (reached.evidence == proof::Evidence::proven) proven.push_back(reached.site);
            }
        }
    }
    sort_unique(proven);
    return proven;
}

}  // namespace

std::size_t Verification::count(Result result) const {
    return static_cast<std::size_t>(std::ranges::count(scenarios, result, &ScenarioVerdict::result));
}

Verification verify(std::span<const ScenarioFile> files, const findings::Findings& findings, const Aims& aims,
                    const worker::Runtime& runtime, const worker::ClassPath& class_path, const Options& options,
                    const Context& context) {
    const std::vector<reach::SiteId> ids = untested_sites(findings.sites);
    const std::vector<const Aim*> named = aims_of(files, aims, context.workers);
    const proof::Prover prover(runtime, class_path, findings.program, plan_for(ids, aims, findings), context);
    const Judge judge(findings, aims, ids, prover);

    std::atomic<std::size_t> done = 0;
    Verification verification{.untested = ids.size()};
    verification.scenarios = context.workers.map(files.size(), [&](std::size_t at) {
        proof::ScenarioProof proof;
        if (!process::interrupted())
            proof = prover.prove({&files[at].source, 1}, {.deadline = options.deadline}).front();
        ScenarioVerdict verdict = judge.judge(proof, named[at]);
        verdict.file = files[at].folder / files[at].source.path;
        if (options.on_progress) options.on_progress(++done);
        return verdict;
    });
    verification.proven = proven_sites(verification.scenarios);
    return verification;
}

}  // namespace fika::verify
