#pragma once

#include "dependences.hpp"

namespace fika::select {

/// What the bytes of a resource name.
struct ResourceContents {
    std::vector<const ClassNames::Named*> classes;
    std::vector<std::string> packages;  ///< To be scanned, like `com/foo/`.
    std::vector<std::string> members;   ///< In expressions.
    std::vector<std::string> files;     ///< Those of `file_names`.
};

ResourceContents scan_resource(std::string_view path, std::string_view bytes,
                               const HashSet<std::string_view>& file_names, const Dependences& deps);

}  // namespace fika::select
