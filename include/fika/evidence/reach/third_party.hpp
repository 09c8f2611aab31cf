#pragma once

#include "fika/input/workspace/package_map.hpp"
#include "fika/model/program/program.hpp"
#include "fika/support/base/packages.hpp"

namespace fika::reach {

/// The user's say in which classes are third-party.
struct ThirdPartyRules {
    PackageSet ignored;
    workspace::PackageMap package_map;
    bool only_mapped = false;       ///< The original Fika's rule: what the map does not list is not third-party.
    bool with_added_calls = false;  ///< What Kotlin calls on its own account is a site too.

    /// Whether the class is the JDK's. One that nothing supplies is judged by its package.
    [[nodiscard]] bool is_jdk(const program::Program& program, std::string_view class_name) const;
    [[nodiscard]] bool is_third_party(const program::Program& program, std::string_view class_name) const;
};

}  // namespace fika::reach
