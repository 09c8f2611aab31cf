#pragma once

#include "artifact.hpp"

namespace fika::workspace {

/// The Maven artifacts in the CycloneDX document that an application carries.
struct Sbom {
    std::optional<Artifact> application;
    std::vector<Artifact> libraries;  ///< As the build resolved them, so also those that it then did not pack.

    /// Nothing unless exactly one library would have a jar of this name.
    [[nodiscard]] std::optional<Artifact> library_in(std::string_view file_name) const;
};

/// From the manifest's `Sbom-Location`, or else `META-INF/sbom/`. Empty if there is none that can be read.
Sbom read_sbom(const archive::Container& application, const Limits& limits);

}  // namespace fika::workspace
