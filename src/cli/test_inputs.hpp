#pragma once

#include "inputs.hpp"

namespace fika::cli {

/// Where the project's own tests are, for the commands that read or run them.
struct TestOptions {
    Flag::List classes;
    Flag::List sources;

    std::vector<Flag> flags();
};

struct TestInputs {
    std::vector<Path> classes;  ///< Folders and jars.
    std::vector<Path> sources;
};

/// What the options name, then what the builds among the inputs hold. Throws InputError for a path that is missing.
TestInputs find_tests(const TestOptions& options, const Inputs& inputs);

}  // namespace fika::cli
