#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fika/archive/class_root.hpp"
#include "fika/workspace/package_map.hpp"

namespace fika::workspace {

/// Names dependencies by their Maven coordinates where these are certain, else by their file. For one thread.
class DependencyNamer {
public:
    DependencyNamer(const PackageMap& map, const Limits& limits) : map_(map), limits_(limits) {}

    /// `root` supplies the class, or is null if nothing does. `holds_project` marks a fat or shaded jar of the project.
    std::optional<std::string> name(std::string_view class_name, const archive::ClassRoot* root, bool holds_project);

    /// The name of a whole element of the class path.
    std::string name(const archive::ClassRoot& root);

private:
    /// What a root's place and contents say about it.
    struct Identity {
        std::string file_name;
        std::optional<std::string> coordinates;
    };

    const Identity& identify(const archive::ClassRoot& root);
    std::optional<std::string> name_bundled(std::string_view class_name, const archive::ClassRoot& root);

    const PackageMap& map_;
    const Limits& limits_;
    std::map<std::pair<const archive::Container*, std::string>, Identity> identities_;
    std::map<const archive::Container*, std::vector<std::string>> bundled_;
};

}  // namespace fika::workspace
