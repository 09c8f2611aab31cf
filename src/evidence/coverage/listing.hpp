#pragma once

#include <stdexcept>

#include "counting.hpp"
#include "report.hpp"

namespace fika::coverage {

/// A difference between the project's classes and those that a report measured.
class Mismatch : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A method whose instructions are, or may be, in a report's counters.
struct ListedMethod {
    const program::Method* method;
    std::optional<classfile::Line> first_line;
    Tally tally;
    bool surely_listed = true;
};

/// Pairs the methods of a class with the rows of a report. Throws Mismatch.
std::vector<ListedMethod> match_methods(const MeasuredClass& measured, const ClassTraits& traits);

}  // namespace fika::coverage
