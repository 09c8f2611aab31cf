#pragma once

#include <stdexcept>
#include <tuple>

#include "fika/input/classfile/annotation.hpp"
#include "fika/input/classfile/descriptor.hpp"
#include "fika/input/classfile/line_table.hpp"
#include "fika/support/base/error.hpp"

namespace fika::fuzz {

/// Reads all that check_method promises can be read without an exception.
inline void read_checked_method(const classfile::ClassFile& file, const classfile::MethodInfo& method) try {
    using namespace classfile;
    for (const Type parameter : parse_method_type(method.descriptor).parameters) {
        if (parameter.class_name().empty() == parameter.primitive_name().empty()) {
            throw std::logic_error("a type must be either a class or a primitive");
        }
    }
    const LineTable lines(file, method);
    const std::string_view bytecode = method.code.bytecode;
    for (const Instruction& instruction : method.code.instructions()) {
        std::ignore = lines.line_at(instruction.offset);
        stack_effect(file.pool, instruction);
        if (is_jump(instruction.opcode) || is_switch(instruction.opcode)) decode(bytecode, instruction.target());
        if (!is_switch(instruction.opcode)) continue;
        for (const SwitchCase& one : switch_cases(bytecode, instruction)) decode(bytecode, one.target);
    }
    for (const Handler& handler : method.code.handlers()) decode(bytecode, handler.target);
} catch (const FormatError& error) {
    throw std::logic_error(std::string("check_method let a fault through: ") + error.what());
}

/// Reads every part of a class. Throws FormatError for a malformed one; any other outcome is a bug.
inline classfile::ClassFile read_whole_class(Buffer bytes) {
    classfile::ClassFile file = classfile::parse(std::move(bytes));
    for (const classfile::MethodInfo& method : file.methods) {
        check_method(file, method);
        read_checked_method(file, method);
        annotation_types(file.pool, method.attributes);
    }
    for (const classfile::FieldInfo& field : file.fields) annotation_types(file.pool, field.attributes);
    annotation_types(file.pool, file.attributes);
    return file;
}

}  // namespace fika::fuzz
