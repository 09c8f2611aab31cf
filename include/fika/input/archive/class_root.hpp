#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fika/input/archive/container.hpp"
#include "fika/support/base/context.hpp"

namespace fika::archive {

/// One element of a class path: the files below `prefix` in a container.
struct ClassRoot {
    SharedContainer container;
    std::string prefix;  ///< Empty, or like `BOOT-INF/classes/`.

    [[nodiscard]] std::string location() const;
};

/// The gap that an element of a class path leaves if it is absent or damaged.
Gap missing_library(std::string code, const std::string& element, std::string_view cause);

struct ClassEntry {
    std::string_view name;  ///< What the entry's path says that the class is called: `com/foo/Bar`.
    const Entry* entry;
};

/// The classes of a root, without module descriptors. In a jar whose manifest says `Multi-Release: true`, a class
/// is the one that a JVM of `java_release` would load; otherwise `META-INF/versions` is passed over.
std::vector<ClassEntry> list_classes(const ClassRoot& root, unsigned java_release, const Limits& limits);

/// A main attribute of the container's manifest.
std::optional<std::string> manifest_attribute(const Container& container, std::string_view name, const Limits& limits);

/// An input, split into the code that its authors wrote and the libraries that they packed with it.
struct Application {
    std::vector<ClassRoot> own;
    std::vector<ClassRoot> libraries;
};

/// Understands plain jars and folders, Spring Boot jars, WARs and EARs, packed or unpacked.
Application unpack_application(const SharedContainer& container, Opener& opener, const Context& context);

}  // namespace fika::archive
