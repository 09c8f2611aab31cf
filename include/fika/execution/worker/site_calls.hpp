#pragma once

#include "fika/execution/worker/tests.hpp"

namespace fika::worker {

/// One way in which a test came to a site. The worker's `Witness` writes it.
struct Sighting {
    enum class Landing : std::uint8_t { target, stand_in, null_receiver, not_linked };

    std::size_t site = 0;
    Landing landing = Landing::target;
    std::string receiver;
    std::vector<StackFrame> frames;  ///< From the site outwards, up to the nearest class of the tests.
};

struct Testimony {
    std::vector<Sighting> sightings;
    /// The compiled classes that had been loaded by then, and that may call what is not public in the project: those
    /// of its tests, and those of a dependency that share a package with it or extend one of its classes.
    Classes insiders;
};

/// If `testimony` is not null, that of all the tests is added to it.
TestRun run_tests(Worker& worker, const std::vector<TestSelector>& selectors, const TestRunOptions& options,
                  Testimony* testimony);

}  // namespace fika::worker
