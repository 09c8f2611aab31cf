#pragma once

#include <string_view>
#include <vector>

#include "fika/classfile/class_file.hpp"

namespace fika::classfile {

/// The type descriptors (`Llombok/Generated;`) of the annotations of a class, field or method, whether or not they
/// are kept at run time. Throws FormatError.
std::vector<std::string_view> annotation_types(const ConstantPool& pool, const Attributes& attributes);

}  // namespace fika::classfile
