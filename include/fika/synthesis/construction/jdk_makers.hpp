#pragma once

#include <span>
#include <string_view>

namespace fika::construction {

/// A harmless way to get an object of the JDK, which Java 8 already has.
struct JdkMaker {
    std::string_view owner;
    std::string_view member;        ///< A field's name, or a method's name and the start of its descriptor.
    std::string_view samples = {};  ///< For its first string.
};

std::span<const JdkMaker> jdk_makers();

/// Whether the public constructors and constants of a class that the list lacks can be tried.
bool is_plain_data_in_jdk(std::string_view class_name);

}  // namespace fika::construction
