#pragma once

#include <string>
#include <vector>

namespace fika::worker {

/// A class file in memory.
struct ClassBytes {
    std::string name;  ///< `com/foo/Bar$Inner`.
    std::string bytes;
};

using Classes = std::vector<ClassBytes>;

}  // namespace fika::worker
