#pragma once

#include <cstdint>
#include <string_view>

namespace fika::classfile {

/// The checksum by which JaCoCo tells versions of a class apart.
std::uint64_t class_id(std::string_view class_bytes);

}  // namespace fika::classfile
