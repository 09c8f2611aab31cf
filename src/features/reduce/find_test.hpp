#pragma once

#include "fika/features/reduce/reduce.hpp"

namespace fika::reduce {

/// The failing test, and the part of the build that its module sees.
struct FailingTest {
    TestName name;
    program::ModuleId module;
    const program::Program* view = nullptr;
    worker::ClassPath class_path;
    std::vector<Path> sources;                 ///< Those of tests too.
    const workspace::Module* built = nullptr;  ///< What the build says of its module, if there is one.
    /// Owns `view` if the test had to be compiled, since the project's own program then lacks it.
    std::unique_ptr<program::Program> extended;
};

/// Reads what `--test` says. If the class is not compiled yet, it compiles that and the other sources of its root into
/// `folder`, as further tests of its module. Throws InputError.
FailingTest find_test(std::string_view text, Project project, const process::TemporaryFolder& folder,
                      archive::Opener& opener, const Context& context);

}  // namespace fika::reduce
