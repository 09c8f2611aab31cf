#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "fika/input/archive/class_root.hpp"
#include "fika/input/workspace/package_map.hpp"

namespace fika::workspace {

/// Names dependencies by their Maven coordinates where these are certain, else by their file. For one thread.
class DependencyNamer {
public:
    DependencyNamer(const PackageMap& map, const Limits& limits);
    DependencyNamer(DependencyNamer&&) noexcept;
    ~DependencyNamer();

    /// `root` supplies the class, or is null if nothing does. `holds_project` marks a fat or shaded jar of the project.
    std::optional<std::string> name(std::string_view class_name, const archive::ClassRoot* root, bool holds_project);

    /// The name of a whole element of the class path.
    std::string name(const archive::ClassRoot& root);

private:
    class Memo;

    const PackageMap& map_;
    std::unique_ptr<Memo> memo_;
};

}  // namespace fika::workspace
