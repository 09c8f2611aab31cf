#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "fika/input/archive/class_root.hpp"
#include "fika/input/workspace/build.hpp"

namespace fika::workspace {

/// A module as it is shipped.
struct Product {
    /// Where the classes could come from that its class path lacks.
    enum class Surroundings : std::uint8_t {
        none,       ///< The class path is all that ships and runs.
        container,  ///< It is all that ships, but a server adds its own.
        unknown,    ///< Someone listed it by hand.
    };

    /// `group:name:version`, one for each jar that it is made of. Only the name is never empty. None is a path.
    std::vector<std::string> names;
    Surroundings surroundings = Surroundings::unknown;
    /// The Spring Boot jar or WAR that its build has packed, or else a folder for the WAR that holds jars of its own.
    archive::SharedContainer archive;
    /// The file names of libraries that are on the run-time class path, but that the build chose not to pack.
    std::set<std::string> left_out;
    /// Of libraries without a known scope, the file names of those that only test or provided libraries ask for.
    std::set<std::string> perhaps_unshipped;
};

Product product_of(const Module& module, const Context& context);

/// Of jars and class folders that were named without a build. `libraries` is their whole class path.
Product product_of(std::span<const archive::ClassRoot> classes, std::span<const archive::ClassRoot> libraries,
                   const Context& context);

/// Whether a folder above the build's has a build file, so that modules which were not analysed may lie beside it.
bool is_part_of_larger_build(const Build& build);

}  // namespace fika::workspace
