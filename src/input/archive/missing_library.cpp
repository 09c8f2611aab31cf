#include "fika/input/archive/class_root.hpp"

namespace fika::archive {

Gap missing_library(std::string code, const std::string& element, std::string_view cause) {
    return {.kind = Gap::Kind::missing_library,
            .code = std::move(code),
            .location = element,
            .cause = std::string(cause) + "; its classes count as missing",
            .remedy = "Check the path, or have the build fetch it again",
            .library = element};
}

}  // namespace fika::archive
