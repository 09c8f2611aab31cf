#pragma once

#include <string>
#include <vector>

namespace fika::jvm {

/// A class file in memory.
struct ClassBytes {
    std::string name;  ///< `com/foo/Bar$Inner`.
    std::string bytes;
};

using Classes = std::vector<ClassBytes>;

}  // namespace fika::jvm
