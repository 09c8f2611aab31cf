#pragma once

#include <string_view>
#include <vector>

#include "fika/input/classfile/constant_pool.hpp"
#include "fika/input/classfile/instruction.hpp"

namespace fika::classfile {

/// A view of one type in a descriptor: `I`, `[[Ljava/lang/String;`, or `V` for a result.
struct Type {
    std::string_view descriptor;

    [[nodiscard]] std::size_t dimensions() const { return descriptor.find_first_not_of('['); }
    [[nodiscard]] bool is_reference() const { return descriptor[0] == 'L' || descriptor[0] == '['; }

    /// Of the type or its elements: `java/lang/String`. Empty for a primitive.
    [[nodiscard]] std::string_view class_name() const;
    /// Of the type or its elements: `int`. Empty for a class.
    [[nodiscard]] std::string_view primitive_name() const;

    /// On the stack or among the locals.
    [[nodiscard]] unsigned slots() const {
        return descriptor == "V" ? 0 : descriptor == "J" || descriptor == "D" ? 2 : 1;
    }
};

struct MethodType {
    std::vector<Type> parameters;
    Type result;
};

/// These throw FormatError for what is no descriptor.
Type parse_field_type(std::string_view descriptor);
MethodType parse_method_type(std::string_view descriptor);
unsigned parameter_slots(std::string_view method_descriptor);

struct StackEffect {
    unsigned pops;
    unsigned pushes;
};

/// In slots, so a long or double counts twice.
StackEffect stack_effect(const ConstantPool& pool, const Instruction& instruction);

}  // namespace fika::classfile
