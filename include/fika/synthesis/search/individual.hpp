#pragma once

#include <memory>

#include "fika/synthesis/sequence/run.hpp"

namespace fika::search {

/// A sequence that has run, as far as it ran, with what it takes to build on it.
struct Individual {
    sequence::Sequence sequence;
    std::string_view package;
    /// For each statement that completed, `class_at_run_time`.
    std::vector<const program::Class*> classes;
    std::string thrown;                                  ///< For people. Empty unless the last statement threw.
    std::vector<worker::Trace::Comparison> comparisons;  ///< Some of those that went the wrong way.
};

using SharedIndividual = std::shared_ptr<const Individual>;

}  // namespace fika::search
