#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fika/support/base/files.hpp"

namespace fika::workspace {

/// Which artifacts have classes in which package: `{"pkg": ["group:artifact:jar[:classifier]:version"]}`.
/// A key stands for that package alone, since the map lists every package that has a class.
class PackageMap {
public:
    PackageMap() = default;

    /// Throws InputError.
    static PackageMap read(const Path& file, const Limits& limits);

    [[nodiscard]] bool empty() const { return artifacts_.empty(); }

    /// `class_name` is like `com/foo/Bar`.
    [[nodiscard]] bool holds(std::string_view class_name) const;

    /// The original's preprocessor deletes every `.class` from a name, so `com.foo.classes` is `com.fooes` in its map.
    /// The other members understand such a key too.
    [[nodiscard]] bool holds_only_mangled(std::string_view class_name) const;

    /// The artifacts that share the class's package, as `group:artifact:version[:classifier]`.
    [[nodiscard]] std::span<const std::string> candidates(std::string_view class_name) const;

private:
    /// Null if the map lacks the package.
    [[nodiscard]] const std::vector<std::string>* find(std::string_view package) const;

    std::map<std::string, std::vector<std::string>, std::less<>> artifacts_;  ///< By package, like `com/foo`.
};

}  // namespace fika::workspace
