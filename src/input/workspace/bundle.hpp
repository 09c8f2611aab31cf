#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "artifact.hpp"

namespace fika::workspace {

/// The libraries that were merged into the project's fat jar. Their `pom.properties` files survive the merge, but do
/// not say which classes came with them. So a class is named only where its package spells out the coordinates.
class Bundle {
public:
    Bundle(const archive::ClassRoot& root, const Limits& limits);

    /// Null unless exactly one library fits.
    [[nodiscard]] const Artifact* origin_of(std::string_view class_name) const;

private:
    struct Library {
        Artifact artifact;
        std::string package;   ///< `/org/apache/commons/text/` for org.apache.commons:commons-text.
        std::string own_part;  ///< `/text/`: the first word of the name that the group lacks, or empty.
        bool declared;         ///< Another POM in the jar depends on it, so it is not the project.
    };

    [[nodiscard]] bool fits(const Library& library, std::string_view package) const;

    std::vector<Library> libraries_;
};

}  // namespace fika::workspace
