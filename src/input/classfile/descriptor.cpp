#include "fika/input/classfile/descriptor.hpp"

#include <string>

#include "fika/support/base/error.hpp"

namespace fika::classfile {
namespace {

[[noreturn]] void throw_malformed() { throw FormatError("a descriptor is malformed"); }

std::string_view primitive_named(char letter) {
    switch (letter) {
        case 'Z': return "boolean";
        case 'B': return "byte";
        case 'C': return "char";
        case 'S': return "short";
        case 'I': return "int";
        case 'J': return "long";
        case 'F': return "float";
        case 'D': return "double";
        case 'V': return "void";
        default: return {};
    }
}

Type take_type(std::string_view& rest) {
    std::size_t last = 0;
    while (last < rest.size() && rest[last] == '[') ++last;
    if (last == rest.size()) throw_malformed();
    if (rest[last] == 'L') {
        last = rest.find(';', last + 2);
        if (last == std::string_view::npos) throw_malformed();
    } else if (rest[last] == 'V' || primitive_named(rest[last]).empty()) {
        throw_malformed();
    }
    const Type type{rest.substr(0, last + 1)};
    rest.remove_prefix(last + 1);
    return type;
}

/// Returns the result type.
template <typename Visit>
Type for_each_parameter(std::string_view descriptor, const Visit& visit) {
    if (!descriptor.starts_with('(')) throw_malformed();
    descriptor.remove_prefix(1);
    while (!descriptor.starts_with(')')) visit(take_type(descriptor));
    descriptor.remove_prefix(1);
    return descriptor == "V" ? Type{descriptor} : parse_field_type(descriptor);
}

StackEffect call_effect(std::string_view descriptor, bool has_receiver) {
    unsigned pops = has_receiver ? 1 : 0;
    const Type result = for_each_parameter(descriptor, [&](Type parameter) { pops += parameter.slots(); });
    return {pops, result.slots()};
}

}  // namespace

std::string_view Type::class_name() const {
    const std::string_view element = descriptor.substr(dimensions());
    return element[0] == 'L' ? element.substr(1, element.size() - 2) : std::string_view();
}

std::string_view Type::primitive_name() const { return primitive_named(descriptor[dimensions()]); }

Type parse_field_type(std::string_view descriptor) {
    const Type type = take_type(descriptor);
    if (!descriptor.empty()) throw_malformed();
    return type;
}

MethodType parse_method_type(std::string_view descriptor) {
    MethodType type;
    type.result = for_each_parameter(descriptor, [&](Type parameter) { type.parameters.push_back(parameter); });
    return type;
}

unsigned parameter_slots(std::string_view method_descriptor) { return call_effect(method_descriptor, false).pops; }

StackEffect stack_effect(const ConstantPool& pool, const Instruction& instruction) {
    const Opcode opcode = instruction.opcode;
    if (info(opcode).pops != varies) {
        return {static_cast<unsigned>(info(opcode).pops), static_cast<unsigned>(info(opcode).pushes)};
    }
    if (opcode == Opcode::multianewarray) return {static_cast<unsigned>(instruction.extra), 1};
    if (opcode == Opcode::invokedynamic) return call_effect(pool.dynamic(instruction.pool_index()).descriptor, false);

    const std::string_view descriptor = pool.member(instruction.pool_index()).descriptor;
    if (is_method_call(opcode)) return call_effect(descriptor, opcode != Opcode::invokestatic);
    const unsigned receiver = opcode == Opcode::getfield || opcode == Opcode::putfield ? 1 : 0;
    const unsigned value = Type{descriptor}.slots();
    const bool reads = opcode == Opcode::getfield || opcode == Opcode::getstatic;
    return reads ? StackEffect{receiver, value} : StackEffect{receiver + value, 0};
}

}  // namespace fika::classfile
