#pragma once

#include <string_view>
#include <vector>

#include "fika/input/classfile/class_file.hpp"

namespace fika::classfile {

/// The type descriptors (`Llombok/Generated;`) of the annotations of a class, field or method, whether or not they
/// are kept at run time. Throws FormatError.
std::vector<std::string_view> annotation_types(const ConstantPool& pool, const Attributes& attributes);

/// An annotation with the values that name something. Arrays are flattened, and numbers are left out.
struct Annotation {
    struct Value {
        enum class Kind : char { string = 's', constant = 'e', type = 'c' };

        Kind kind;
        std::string_view element;
        std::string_view text;  ///< The string, the name of the enum constant, or the descriptor of the class.
    };

    std::string_view type;  ///< `org/junit/Test`.
    std::vector<Value> values;
    bool on_parameter = false;

    /// The strings and enum constants of an element.
    [[nodiscard]] std::vector<std::string_view> texts(std::string_view element) const;
};

/// Those that are kept at run time, with those of parameters. One inside another, as a repeated annotation is, follows
/// it in the list. Throws FormatError.
std::vector<Annotation> runtime_annotations(const ConstantPool& pool, const Attributes& attributes);

}  // namespace fika::classfile
