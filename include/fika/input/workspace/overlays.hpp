#pragma once

#include <string>
#include <vector>

#include "fika/input/workspace/build.hpp"

namespace fika::workspace {

/// An archive whose files Maven packs into a module's WAR or EAR. No class path shows it.
struct Overlay {
    std::string name;        ///< Like `base-1.0.war`.
    Path file;               ///< Empty if it is a module, or is not on this machine.
    bool is_module = false;  ///< It is analysed, but not with the libraries of the module that packs it.
};

/// The dependencies that are WARs or ZIPs, and what the dependency plugin fetches for a WAR.
std::vector<Overlay> overlays_of(const Build& build, const Limits& limits);

}  // namespace fika::workspace
