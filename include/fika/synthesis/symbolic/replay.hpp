#pragma once

#include "fika/execution/worker/compiler.hpp"
#include "fika/synthesis/junit/test_class.hpp"
#include "fika/synthesis/symbolic/exploration.hpp"

namespace fika::symbolic {

/// The probes that `replay` needs to see a path pass the goal.
worker::ProbePlan probes_for(const std::optional<Goal>& goal);

/// Runs each witness, and confirms the paths on which the JVM does as predicted. The worker's classes must have
/// `probes`, from `probes_for(goal)`.
void replay(Exploration& exploration, const program::Program& program, worker::Worker& worker,
            const std::optional<Goal>& goal = {}, const worker::Instrumented& probes = {});

/// Runs the confirmed witnesses again after each other, as a suite of tests would, and gives a `problem` to those that
/// then behave otherwise.
void replay_together(std::span<Exploration> explorations, const program::Program& program, worker::Worker& worker);

/// A test class for each exploration that has a path with no problem. A path whose test does not compile loses its
/// confirmation, and the others get the names of their tests.
std::vector<worker::SourceFile> write_tests(std::span<Exploration> explorations, const program::Program& program,
                                            junit::Version version, worker::Worker& worker);

}  // namespace fika::symbolic
