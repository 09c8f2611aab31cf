#pragma once

#include "session.hpp"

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

/// Puts the tests into the session's program, which must not be loaded yet.
void add_tests(Session& session, const TestInputs& tests, bool analyses_them);

}  // namespace fika::cli
