#pragma once

#include <string>
#include <vector>

#include "fika/support/base/context.hpp"
#include "fika/support/base/files.hpp"

namespace fika::record {

struct Result {
    int status = 0;  ///< The command's, as a shell gives it.
    Path folder;     ///< Of the build or module whose tests were run.
    Path file;       ///< The recording. Empty if no test ran, and an earlier one is then left as it was.
    std::string why_no_tests;
    std::size_t tests = 0;
    std::size_t failed_tests = 0;
    std::size_t earlier_tests = 0;  ///< They did not run, and were kept from the recording before.

    bool is_of_build = false;  ///< Of Maven or Gradle. If not, these tell what the JVMs ran with.
    std::vector<std::string> classes;
    std::vector<std::string> libraries;
};

/// Runs `command` with the agent in each test JVM, and saves what they saw. Without a command, it runs the tests of the
/// build in the working folder. With `keeps_stdout_free`, the command prints to stderr. Throws InputError.
Result record_tests(std::vector<std::string> command, bool keeps_stdout_free, const Context& context);

/// A build in the working folder, whose plugin takes the steps of `record_tests` itself. Each throws InputError.
struct RunningBuild {
    std::vector<std::string> command;  ///< Words that stand for the build's own.
    Path folder;                       ///< For the journals. The plugin deletes it.
    bool has_failed = false;
};

struct Started {
    Path root;           ///< Of the whole build.
    std::string option;  ///< For each test JVM.
};

Started start(const RunningBuild& build, const Context& context);
/// Saves what the JVMs saw in the build's recording, or else alone in the file `apart`.
Result finish(const RunningBuild& build, const Path& apart, const Context& context);
/// Makes the build's recording of such files in the folder. The build has just run their tests, or found them up to
/// date.
void join(const RunningBuild& build, const Context& context);

}  // namespace fika::record
