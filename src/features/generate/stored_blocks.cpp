#include <utility>

#include <fmt/core.h>

#include "combinatorial.hpp"

namespace fika::generate {
namespace {

std::string fault_of_block(const SequenceRun& run) {
    if (!run.side_effect.empty()) return "it " + run.side_effect;
    if (run.completed()) return "it yields no object";
    return fmt::format("at statement {}, {}", run.statements_run(),
                       run.failure.empty() ? run.problem : "it threw " + run.failure.front().type);
}

}  // namespace

void StoredBlocks::drop(std::size_t block, std::string_view why) const {
    const program::Program& program = subject_.program;
    const std::string place = program.module_count() > 1 ? " in " + program[subject_.module].name : "";
    subject_.context.diagnostics.add(
        "block-dropped", options_.blocks_file,
        fmt::format("block {} is not used{}: {}. Correct or remove it", block + 1, place, why));
}

std::vector<Candidate> StoredBlocks::propose() {
    for (const auto& unrun : std::exchange(running_, {}))
        drop(unrun.first, "it is too long, or its calls have been too slow");
    std::vector<Candidate> candidates;
    if (std::exchange(proposed_, true)) return candidates;
    for (std::size_t at = 0; at < options_.blocks.size(); ++at) {
        const sequence::Sequence& sequence = options_.blocks[at].sequence;
        if (const auto visibility = construction::visibility_of(manager_.types, sequence)) {
            running_.emplace(at, *visibility);
            candidates.push_back(
                {.sequence = sequence, .package = visibility->only_in.value_or(""), .may_repeat = true});
        } else if (!construction::visibility_of(sequence::Types(subject_.findings.program), sequence)) {
            // One file serves all modules, so a block that is for another is no fault.
            drop(at, "it names a class or member that is not there, or that no test can see");
        }
    }
    return candidates;
}

void StoredBlocks::learn(const Candidate& candidate, const SequenceRun& run) {
    const auto found = std::ranges::find_if(
        running_, [&](const auto& entry) { return options_.blocks[entry.first].sequence == candidate.sequence; });
    if (found == running_.end()) return;
    const auto [at, visibility] = *found;
    running_.erase(found);
    if (run.end == SequenceRun::End::abandoned) return;

    const Block& block = options_.blocks[at];
    const program::Class* type =
        run.completed() && search::is_clean(run)
            ? search::class_at_run_time(manager_.types, block.sequence[block.object], run.values[block.object])
            : nullptr;
    if (type == nullptr) return drop(at, fault_of_block(run));
    manager_.pool.keep({block.sequence, block.object, type, visibility});
}

}  // namespace fika::generate
