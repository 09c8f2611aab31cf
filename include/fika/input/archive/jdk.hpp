#pragma once

#include <optional>
#include <vector>

#include "fika/input/archive/class_root.hpp"
#include "fika/input/archive/jdk_image.hpp"

namespace fika::archive {

/// The classes of an installed JDK.
struct Jdk {
    Path home;
    unsigned release = 0;           ///< 8, 17, 25.
    std::optional<JdkImage> image;  ///< From Java 9.
    std::vector<ClassRoot> jars;    ///< Up to Java 8: rt.jar and its neighbours.
};

/// Where `JAVA_HOME` points, else the home of the first `java` on `PATH`.
std::optional<Path> find_jdk_home();

/// Throws InputError if there is no readable JDK at `home`.
Jdk open_jdk(const Path& home, Opener& opener);

}  // namespace fika::archive
