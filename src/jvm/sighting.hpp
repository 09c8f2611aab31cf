#pragma once

#include "fika/jvm/tests.hpp"

namespace fika::jvm {

/// One way in which a test came to a site. The worker's `Witness` writes it.
struct Sighting {
    enum class Landing : std::uint8_t { target, stand_in, null_receiver, not_linked };

    std::size_t site = 0;
    Landing landing = Landing::target;
    std::string receiver;
    std::string test_class;          ///< The nearest on the stack. Empty on a thread that runs no test code.
    std::vector<StackFrame> frames;  ///< From the site outwards, up to that class.
};

/// If `sightings` is not null, those of all the tests are added to it.
TestRun run_tests(Worker& worker, const std::vector<TestSelector>& selectors, const TestRunOptions& options,
                  std::vector<Sighting>* sightings);

}  // namespace fika::jvm
