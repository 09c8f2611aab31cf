#pragma once

#include <map>
#include <span>
#include <vector>

#include "fika/input/archive/container.hpp"
#include "fika/support/base/context.hpp"

namespace fika::workspace {

/// The jars and folders that the JVM adds to a class path because a manifest's `Class-Path` names them.
class ManifestClassPaths {
public:
    using Containers = std::vector<archive::SharedContainer>;

    /// Reads the manifests of the project's jars and of the libraries, and of all that those name. The JVM passes over
    /// what is missing, and many libraries count on that. So it is a gap only in a jar that has no classes, and in the
    /// project's if some of its libraries are there and the user has given no others. Only LimitError is thrown.
    ManifestClassPaths(const Containers& project, const Containers& libraries, bool has_other_class_path,
                       archive::Opener& opener, const Context& context);

    /// Each of `listed`, followed by what it names, in the JVM's order. None comes twice, and none is the project's.
    [[nodiscard]] Containers expand(std::span<const archive::SharedContainer> listed) const;

private:
    Containers project_;
    std::map<const archive::Container*, Containers> named_;
};

}  // namespace fika::workspace
