#pragma once

#include "fika/features/generate/differential.hpp"
#include "specimen.hpp"

namespace fika::generate {

/// The specimens of one class, as Java.
struct WrittenClass {
    SuiteFile file;
    std::string name;  ///< `com.foo.BarDifferentialTest`.
    std::vector<Specimen> specimens;
    std::vector<std::string> methods;  ///< One for each specimen.
};

/// Leaves out tests until the text compiles, and passes as a whole in two new JVMs. Sorted by path.
std::vector<WrittenClass> write_suite(std::vector<Specimen> specimens, const search::Subject& subject,
                                      const Options& options);

/// Where the tests do not hold for the other version.
std::vector<Difference> compare(std::span<const WrittenClass> suite, const worker::Runtime& runtime,
                                const worker::ClassPath& other);

}  // namespace fika::generate
