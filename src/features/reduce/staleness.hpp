#pragma once

#include "incremental_compiler.hpp"

/// Warnings for where the trials' classes are not all that the project's build has.
namespace fika::reduce {

/// The ranking and the trace have the lines of the built classes, so they are off in a file that was edited since.
void warn_of_stale_classes(const Codebase& codebase, const Build& from_sources, Diagnostics& diagnostics);

/// Trials run on the class path, where a `module-info.java` has no say.
void warn_of_module_descriptors(const Codebase& codebase, std::span<const UnitId> reduced, Diagnostics& diagnostics);

}  // namespace fika::reduce
