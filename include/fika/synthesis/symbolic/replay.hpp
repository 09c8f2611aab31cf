#pragma once

#include "fika/synthesis/symbolic/exploration.hpp"

/// Comparing how a path ends with how its witness ends on a JVM.
namespace fika::symbolic {

/// Between what the path predicts and what the JVM did. Empty if there is none.
std::string difference(const program::Program& program, const PathReport& path, const sequence::SequenceRun& run);

/// For a path that predicts nothing: it returns or throws as the run did. False if the run is no good as a test.
bool take_ending(PathReport& path, const sequence::SequenceRun& run, const program::Program& program);

/// The probes that `replay` needs to see a path pass the goal.
worker::ProbePlan probes_for(const std::optional<Goal>& goal);

/// Runs each witness, and confirms the paths on which the JVM does as predicted. The worker's classes must have
/// `probes`, from `probes_for(goal)`.
void replay(Exploration& exploration, const program::Program& program, worker::Worker& worker,
            const std::optional<Goal>& goal = {}, const worker::Instrumented& probes = {});

/// Runs the witnesses after each other in one JVM.
std::vector<sequence::SequenceRun> run_witnesses(worker::Worker& worker, std::span<PathReport* const> paths);

}  // namespace fika::symbolic
