#pragma once

#include "fika/input/recording/recording.hpp"

namespace fika::record {

/// Gradle reuses a run of tests whose classes and settings are the same, however the text of sources and scripts has
/// changed. This gives such a run their present checksums. A file that a test opened keeps its own, since Gradle may
/// not know of it.
void renew_snapshots(recording::Recording& recording);

}  // namespace fika::record
