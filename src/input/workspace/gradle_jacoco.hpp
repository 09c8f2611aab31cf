#pragma once

#include "fika/input/workspace/jacoco_exclusions.hpp"

namespace fika::workspace {

/// What the text of a project's scripts tells: its own, what those above it say of it, the scripts that these apply,
/// and the convention plugins that they name. A pattern that takes a computation is not seen.
JacocoExclusions gradle_exclusions(const Path& project);

}  // namespace fika::workspace
