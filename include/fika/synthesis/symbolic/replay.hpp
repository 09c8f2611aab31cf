#pragma once

#include "fika/synthesis/symbolic/exploration.hpp"

namespace fika::symbolic {

/// The probes that `replay` needs to see a path pass the goal.
worker::ProbePlan probes_for(const std::optional<Goal>& goal);

/// Runs each witness, and confirms the paths on which the JVM does as predicted. The worker's classes must have
/// `probes`, from `probes_for(goal)`.
void replay(Exploration& exploration, const program::Program& program, worker::Worker& worker,
            const std::optional<Goal>& goal = {}, const worker::Instrumented& probes = {});

/// Runs the witnesses after each other in one JVM.
std::vector<sequence::SequenceRun> run_witnesses(worker::Worker& worker, std::span<PathReport* const> paths);

}  // namespace fika::symbolic
