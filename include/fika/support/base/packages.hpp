#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fika {

/// Package prefixes that match at a dot: `com.foo` holds `com.foo.Bar` and `com.foo.x.Bar`, not `com.foobar.Bar`.
class PackageSet {
public:
    PackageSet() = default;
    PackageSet(std::initializer_list<std::string_view> prefixes);

    /// Takes `com.foo`, `com.foo.`, `com.foo.*` or `com/foo`. False, with nothing added, if that is no package name.
    bool add(std::string_view prefix);

    /// `class_name` is as in a class file: `com/foo/Bar$Inner`. A prefix may also name a class.
    [[nodiscard]] bool holds(std::string_view class_name) const;
    [[nodiscard]] bool empty() const { return prefixes_.empty(); }

private:
    std::vector<std::string> prefixes_;
};

}  // namespace fika
