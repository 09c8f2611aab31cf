#pragma once

#include <string_view>
#include <vector>

#include "fika/input/classfile/class_file.hpp"

namespace fika::classfile {

/// An annotation, or a value in one, with all that the class file says of it (JVMS 4.7.16.1).
struct ElementValue {
    char tag = '@';            ///< That of a primitive's descriptor, or one of `sec@[`.
    std::string_view element;  ///< The element of the annotation around it that it is the value of.
    std::string_view type;     ///< The descriptor of an annotation, of an enum, or of the class that is the value.
    std::string_view text;     ///< A string, or the name of an enum constant.
    std::uint64_t bits = 0;    ///< Of a number.
    std::vector<ElementValue> parts;  ///< The values of an annotation or of an array.

    bool operator==(const ElementValue&) const = default;
};

/// The annotations in an attribute that keeps them for run time: those of a declaration, of its parameters, or of the
/// types in it. For `AnnotationDefault`, the value. Nothing for any other attribute. Throws FormatError.
std::vector<ElementValue> element_values(const ConstantPool& pool, std::string_view attribute,
                                         std::string_view content);

}  // namespace fika::classfile
