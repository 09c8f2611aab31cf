#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "fika/input/classfile/class_file.hpp"
#include "fika/input/classfile/descriptor.hpp"
#include "fika/support/base/error.hpp"

namespace fika::classfile {
namespace {

void require(bool holds, const char* fault) {
    if (!holds) [[unlikely]] {
        throw FormatError(fault);
    }
}

void check_member(const ConstantPool& pool, std::uint16_t index, bool is_field) {
    const MemberRef member = pool.member(index);
    require((pool.tag(index) == Tag::field) == is_field, "it names the wrong kind of member");
    if (is_field) {
        parse_field_type(member.descriptor);
    } else {
        parameter_slots(member.descriptor);
    }
}

void check_handle(const ConstantPool& pool, std::uint16_t index) {
    const MethodHandle handle = pool.method_handle(index);
    check_member(pool, handle.member, handle.kind <= HandleKind::put_static);
}

/// A dynamic constant's own bootstrap arguments are not followed, since they can form a cycle.
void check_constant(const ClassFile& file, std::uint16_t index) {
    const ConstantPool& pool = file.pool;
    switch (pool.tag(index)) {
        case Tag::string: std::ignore = pool.string(index); break;
        case Tag::class_: std::ignore = pool.class_name(index); break;
        case Tag::method_type: parameter_slots(pool.method_type(index)); break;
        case Tag::method_handle: check_handle(pool, index); break;
        case Tag::dynamic:
            require(pool.dynamic(index).bootstrap < file.bootstrap_methods.size(), "a bootstrap method is missing");
            break;
        default: std::ignore = pool.number_bits(index);
    }
}

void check_invoke_dynamic(const ClassFile& file, std::uint16_t index) {
    const DynamicRef site = file.pool.dynamic(index);
    parameter_slots(site.descriptor);
    require(site.bootstrap < file.bootstrap_methods.size(), "a bootstrap method is missing");
    check_handle(file.pool, file.bootstrap_methods[site.bootstrap].handle);
    for (const std::uint16_t argument : file.bootstrap_methods[site.bootstrap].arguments)
        check_constant(file, argument);
}

/// Checks the methods of one class, and each constant once however often they use it.
class Checker {
public:
    Checker(const ClassFile& file, bool remember)
        : file_(file), checked_(remember ? file.pool.size() : 0, Opcode::nop) {}

    void check(const MethodInfo& method) {
        try {
            parameter_slots(method.descriptor);
            check_code(method.code);
        } catch (const FormatError& error) {
            throw FormatError(fmt::format("method {} is malformed: {}", method.name, error.what()));
        }
    }

private:
    void check_code(const Code& code) {
        targets_.clear();
        starts_.assign(code.bytecode.size(), 0);
        for (const Instruction& instruction : code.instructions()) {
            starts_[instruction.offset] = 1;
            const Operands operands = info(instruction.opcode).operands;
            if (operands >= Operands::narrow_constant && operands <= Operands::dimensions) {
                check_operand(instruction.opcode, instruction.pool_index());
            } else if (operands == Operands::jump) {
                targets_.push_back(instruction.target());
            } else if (operands == Operands::table) {
                for (const Offset target : jump_targets(code.bytecode, instruction)) targets_.push_back(target);
            }
        }
        for (const Handler& handler : code.handlers()) {
            require(handler.start <= handler.end, "a handler has no range");
            if (handler.catch_type != 0) std::ignore = file_.pool.class_name(handler.catch_type);
            targets_.insert(targets_.end(), {handler.start, handler.target});
            if (handler.end != code.bytecode.size()) targets_.push_back(handler.end);
        }
        for (const Offset target : targets_) {
            require(target < code.bytecode.size(), "it jumps out of the method");
            require(starts_[target] != 0, "it jumps into the middle of an instruction");
        }
        code.attributes.for_each(file_.pool, [](std::string_view name, std::string_view content) {
            if (name != "LineNumberTable") return;
            BigEndianReader reader(content);
            reader.skip(std::size_t{reader.u16()} * 4);
        });
    }

    void check_operand(Opcode opcode, std::uint16_t index) {
        if (index < checked_.size() && std::exchange(checked_[index], opcode) == opcode) return;
        if (is_field_access(opcode) || is_method_call(opcode)) {
            check_member(file_.pool, index, is_field_access(opcode));
        } else if (opcode == Opcode::invokedynamic) {
            check_invoke_dynamic(file_, index);
        } else if (opcode == Opcode::ldc || opcode == Opcode::ldc2_w) {
            check_constant(file_, index);
        } else {
            std::ignore = file_.pool.class_name(index);
        }
    }

    const ClassFile& file_;
    std::vector<Opcode> checked_;  ///< For each constant, the use that it was last found fit for.
    std::vector<std::uint8_t> starts_;
    std::vector<Offset> targets_;
};

}  // namespace

void check_method(const ClassFile& file, const MethodInfo& method) { Checker(file, false).check(method); }

void check_methods(const ClassFile& file) {
    Checker checker(file, true);
    for (const MethodInfo& method : file.methods) checker.check(method);
}

}  // namespace fika::classfile
