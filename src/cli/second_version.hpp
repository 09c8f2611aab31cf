#pragma once

#include "jvm_options.hpp"

namespace fika::cli {

/// The class path with each of `paths` in place of the jars and folders whose classes it has. Each is opened as an
/// INPUT would be, and the libraries that it brings come first. Throws InputError if none replaces anything.
worker::ClassPath second_version(Session& session, const InputOptions& options, const JvmSetup& jvm,
                                 const Flag::List& paths);

}  // namespace fika::cli
