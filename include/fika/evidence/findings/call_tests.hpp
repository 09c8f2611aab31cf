#pragma once

#include "fika/evidence/findings/findings.hpp"

namespace fika::coverage {
class RecordedRuns;
}

namespace fika::findings {

/// The tests that made a call, by who had it. Each is in one list, and the lists are sorted.
struct CallTests {
    std::vector<std::string_view> real;    ///< The dependency.
    std::vector<std::string_view> mocked;  ///< Only a test double.
    std::vector<std::string_view> others;  ///< Neither, or it is not known who.
};

CallTests tests_of(const program::Program& program, const reach::Site& site, const coverage::RecordedRuns& runs);

}  // namespace fika::findings
