#include "scenario_prover.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "call_checks.hpp"
#include "fika/support/base/strings.hpp"
#include "scenario_writer.hpp"

namespace fika::generate {
namespace {

std::pair<Miss, std::string> objection_to(const proof::TestProof& test, std::size_t goal) {
    if (test.status != worker::TestStatus::passed) return {Miss::not_proven, "its test did not pass: " + test.problem};
    const auto seen = std::ranges::find(test.sites, goal, &proof::SiteEvidence::site);
    if (seen == test.sites.end()) return {Miss::not_proven, "the sequence ran it, but its test did not"};
    switch (seen->evidence) {
        case proof::Evidence::not_linked: return {Miss::not_linked, {}};
        case proof::Evidence::null_receiver: return {Miss::null_receiver, {}};
        case proof::Evidence::stand_in: return {Miss::stand_in, {}};
        case proof::Evidence::no_entry_point:
            return {Miss::not_proven, fmt::format("it ran by way of {}, which is no entry point", seen->detail)};
        default: return {Miss::not_proven, "it did not run in every round"};
    }
}

}  // namespace

void ScenarioProver::reject(const Witness& witness, Miss miss, const std::string& detail) {
    for (const std::size_t goal : witness.goals) state_.goals[goal].reject(miss, detail);
}

/// The proofs share their libraries, so this is what shows that it owes nothing to another test's use of them.
bool ScenarioProver::runs_alone(Witness& witness) {
    const SequenceRun run = std::move(runner_.run_from_scratch({&witness.sequence, 1}).front());
    const bool is_late = run.end == SequenceRun::End::abandoned;
    const bool ends_alike = search::is_clean(run) && run.completed() == witness.thrown.empty();
    std::erase_if(witness.goals, [&](std::size_t goal) {
        if (ends_alike && search::hits(run, goal)) return false;
        if (is_late) state_.goals[goal].reject(Miss::out_of_time, {});
        if (!is_late)
            state_.goals[goal].reject(Miss::not_proven, "it ran in the search, but not again with new static state");
        return true;
    });
    return !witness.goals.empty();
}

void ScenarioProver::drop_conflicts(std::vector<Witness>& witnesses) {
    while (!witnesses.empty()) {
        std::vector<const Witness*> all;
        for (const std::vector<Witness>* group : {&kept_, &witnesses}) {
            for (const Witness& witness : *group) all.push_back(&witness);
        }
        const std::optional<Conflict> conflict = find_conflict(all, runner_);
        if (!conflict) return;
        std::size_t blamed = conflict->culprit >= kept_.size() ? conflict->culprit : conflict->victim;
        if (blamed < kept_.size()) {
            if (find_conflict(std::span(all).first(kept_.size()), runner_)) {
                subject_.context.diagnostics.add(
                    "scenario-conflict", std::string(kept_[blamed].home->name()),
                    "a test of it is proven, but failed when it ran with others. Run all together "
                    "before you commit them");
                return;
            }
            // It takes a new one as well as an old one, so the new ones go until it passes.
            blamed = all.size() - 1;
        }
        const std::size_t dropped = blamed - kept_.size();
        if (conflict->side_effect.empty()) {
            reject(witnesses[dropped], Miss::not_proven, "its test and another do not both pass in one JVM");
        } else {
            reject(witnesses[dropped], Miss::side_effect, conflict->side_effect);
        }
        witnesses.erase(witnesses.begin() + static_cast<std::ptrdiff_t>(dropped));
    }
}

void ScenarioProver::prove_waiting(std::size_t count, process::Clock::time_point end) {
    std::ranges::stable_sort(waiting_, {}, [](const Witness& witness) { return witness.goals.size(); });
    std::vector<Witness> witnesses(waiting_.end() - static_cast<std::ptrdiff_t>(count), waiting_.end());
    waiting_.resize(waiting_.size() - count);
    std::erase_if(witnesses, [&](Witness& witness) { return !runs_alone(witness); });
    drop_conflicts(witnesses);
    for (Witness& witness : witnesses) order_goals(witness, state_);
    choose_checks(witnesses, subject_, state_, runner_);
    std::erase_if(witnesses, [&](const Witness& witness) {
        if (!witness.objection) return false;
        const std::string& effect = *witness.objection;
        reject(witness, effect.empty() ? Miss::not_proven : Miss::side_effect,
               effect.empty() ? "it ends otherwise in a JVM with other surroundings" : effect);
        return true;
    });
    // Each in a class of its own, so that one which does not compile costs no other.
    std::vector<worker::SourceFile> files;
    std::vector<junit::Test> tests;
    for (const Witness& witness : witnesses) {
        const junit::TestClass alone{.package = std::string(witness.package),
                                     .name = fmt::format("Alone{}FikaTest", files.size()),
                                     .style = state_.manager.style,
                                     .tests = {tests.emplace_back(test_of(witness, state_))}};
        files.push_back({alone.path(), java_source(state_.manager.types, alone)});
    }

    // Each part costs three JVMs.
    constexpr std::size_t least_in_part = 6;
    const Workers& workers = subject_.context.workers;
    const std::size_t parts =
        std::min<std::size_t>(workers.threads(), (files.size() + least_in_part - 1) / least_in_part);
    proof::ProofOptions options{.files_are_independent = true, .fresh = worker::Fresh::project};
    options.deadline.end = end;
    const auto proofs = workers.map(parts, [&](std::size_t part) {
        const std::size_t first = files.size() * part / parts;
        return prover_.prove(std::span(files).subspan(first, files.size() * (part + 1) / parts - first), options);
    });
    std::size_t at = 0;
    for (const std::vector<proof::ScenarioProof>& part : proofs) {
        for (const proof::ScenarioProof& proof : part) {
            settle(witnesses[at], std::move(tests[at]), proof);
            ++at;
        }
    }
}

void ScenarioProver::settle(const Witness& witness, junit::Test written, const proof::ScenarioProof& proof) {
    using State = proof::ScenarioProof::State;
    if (proof.state == State::abandoned) return reject(witness, Miss::out_of_time, {});
    if (proof.state != State::ran || proof.tests.empty()) {
        subject_.context.diagnostics.add("scenario-dropped", std::string(witness.home->name()),
                                         std::string(first_line(proof.problem)));
        return reject(witness, Miss::not_proven, "its test was refused: " + proof.problem);
    }
    const proof::TestProof& test = proof.tests.front();
    // The text names each of its goals, so it is all or nothing.
    const auto is_unproven = [&](std::size_t goal) {
        return test.status != worker::TestStatus::passed || !test.proves(goal);
    };
    if (std::ranges::none_of(witness.goals, is_unproven)) {
        ProvenTest& proven = tests_.emplace_back(ProvenTest{std::move(written), witness.package, witness.home});
        proven.qualifiers = qualifiers_of(witness, state_);
        proven.scenario = {.module = subject_.module,
                           .strategy = witness.strategy,
                           .thrown = witness.thrown,
                           .assertions = witness.checks.size() + (witness.thrown.empty() ? 0 : 1),
                           .notices_change = witness.notices_change};
        for (const std::size_t goal : witness.goals) {
            state_.goals[goal].state = Goal::State::proven;
            proven.sites.push_back(state_.goals[goal].site);
        }
        kept_.push_back(witness);
        return;
    }
    Witness rest = witness;
    std::erase_if(rest.goals, is_unproven);
    for (const std::size_t goal : witness.goals) {
        if (!is_unproven(goal)) continue;
        auto [miss, detail] = objection_to(test, goal);
        state_.goals[goal].needs_public_calls |= contains(detail, "no entry point");
        state_.goals[goal].reject(miss, std::move(detail));
    }
    if (!rest.goals.empty()) waiting_.push_back(std::move(rest));
}

}  // namespace fika::generate
