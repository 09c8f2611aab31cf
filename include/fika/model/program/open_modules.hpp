#pragma once

#include <optional>
#include <vector>

#include "fika/input/workspace/build.hpp"
#include "fika/model/program/inputs.hpp"

namespace fika::program {

/// The modules of `builds`, then one without a name for the jars and class folders in `loose`. Every module gets
/// `classpath`, with the scope `unknown`. Each jar is opened once, however many modules use it.
std::vector<ModuleInputs> open_modules(const std::vector<workspace::Build>& builds, const std::vector<Path>& loose,
                                       const std::vector<Path>& classpath, archive::Opener& opener,
                                       const Context& context);

/// The JDK at `home`, which must be readable. If `home` is empty, this machine's, whose lack is only a diagnostic.
std::optional<archive::Jdk> open_some_jdk(const Path& home, archive::Opener& opener, Diagnostics& diagnostics);

}  // namespace fika::program
