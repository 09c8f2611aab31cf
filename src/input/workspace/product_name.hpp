#pragma once

#include "artifact.hpp"
#include "fika/input/workspace/build.hpp"

namespace fika::workspace {

/// What a module calls itself. The group and the version may be empty. `packed` is its Boot jar or WAR, or null.
Artifact product_name(const Module& module, const archive::Container* packed, const Limits& limits);

/// The same for a jar or class folder that was named without a build.
Artifact product_name(const archive::ClassRoot& root, const Context& context);

}  // namespace fika::workspace
