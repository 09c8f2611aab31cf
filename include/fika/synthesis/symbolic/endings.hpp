#pragma once

#include "fika/synthesis/symbolic/exploration.hpp"

/// How a path ends, beside how its witness ends on a JVM.
namespace fika::symbolic {

inline bool has_ended(const sequence::SequenceRun& run) {
    return run.completed() || run.end == sequence::SequenceRun::End::threw;
}

/// Between what the path predicts and what the JVM did. Empty if there is none.
std::string difference(const program::Program& program, const PathReport& path, const sequence::SequenceRun& run);

/// For a path that predicts nothing: it returns or throws as the run did. False if the run is no good as a test.
bool take_ending(PathReport& path, const sequence::SequenceRun& run, const program::Program& program);

}  // namespace fika::symbolic
