#pragma once

#include <tuple>

#include "fika/input/archive/jdk_image.hpp"
#include "fika/support/base/error.hpp"

namespace fika::fuzz {

/// Looks up and reads every resource. Throws FormatError or LimitError for a bad image; any other outcome is a bug.
inline void read_whole_image(Buffer bytes) {
    const Limit limit{"class-size", "bytes", Limits::mebibyte};
    const archive::JdkImage image(std::move(bytes));
    for (const char* name : {"java/lang/Object", "java/util/Map$Entry", "java/lang/Absent", "Unnamed"}) {
        if (const auto resource = image.find_class(name)) std::ignore = image.read(*resource, limit);
    }
    for (std::uint32_t resource = 0; resource < image.size(); ++resource) {
        std::ignore = image.has_package(image.name_of(resource));
        std::ignore = image.read(resource, limit);
    }
}

}  // namespace fika::fuzz
