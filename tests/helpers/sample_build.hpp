#pragma once

#include "helpers/java.hpp"

namespace fika::test {

/// A build of five modules that disagree about the version of the library `text`:
///
///     core    text-1, and check for its tests
///     war     core and text-1; it has no classes
///     app     core and text-2
///     left    text-1, and the provided host
///     right   text-2, and the provided host; its classes have the same names as those of left
///
/// `Text.quote` changes in text-2, and `Text.gone`, which core calls, is removed.
struct SampleBuild {
    SampleBuild();

    /// The folder of a library or of a module's classes.
    archive::ClassRoot root(const std::string& name);

    Context context;
    archive::Opener opener{context.limits};
    program::ProgramInputs inputs;
};

/// The names of `modules`, separated by spaces.
std::string names_of(const program::Program& program, std::span<const program::ModuleId> modules);

}  // namespace fika::test
