#pragma once

#include <span>

#include "fika/input/workspace/build.hpp"
#include "fika/model/program/program.hpp"

namespace fika::gaps {

struct SourcePlaces {
    std::span<const workspace::Build> builds;
    std::span<const Path> loose;  ///< The sources of the classes that were named without a build.
    bool with_tests = true;
};

/// Adds a gap for each source file that was edited, added or deleted since the build. It goes by what the files hold,
/// since a checkout or a restored cache gives them any times. Returns how many it has read.
std::size_t add_stale_classes(const program::Program& program, const SourcePlaces& places, archive::Opener& opener,
                              const Context& context);

}  // namespace fika::gaps
