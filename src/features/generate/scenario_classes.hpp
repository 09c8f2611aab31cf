#pragma once

#include <set>

#include "search_types.hpp"

namespace fika::generate {

/// A scenario that has no class yet.
struct ProvenTest {
    junit::Test test;
    std::string_view package;
    const program::Class* home = nullptr;  ///< The class under test.
    std::vector<reach::SiteId> sites;
    Scenario scenario;
    std::vector<std::string> qualifiers;  ///< For its name, if another test of the class has the same.
};

/// Makes one test class for each class under test, and names each test in its `scenario`. It leaves out tests until
/// the classes pass as a whole, and sorts the others. No class gets a path that is `taken`, in lower case.
std::vector<TestFile> write_classes(std::vector<ProvenTest>& tests, const Subject& subject, const junit::Style& style,
                                    const Options& options, const std::set<std::string>& taken);

}  // namespace fika::generate
