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

    /// The artifacts that share the class's package, as `group:artifact:version[:classifier]`.
    [[nodiscard]] std::span<const std::string> candidates(std::string_view class_name) const;

private:
    std::map<std::string, std::vector<std::string>, std::less<>> artifacts_;  ///< By package, like `com/foo`.
};

}  // namespace fika::workspace
