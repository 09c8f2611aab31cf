#include "fika/synthesis/construction/constants.hpp"

#include <bit>
#include <cmath>

#include "fika/support/base/strings.hpp"
#include "fika/synthesis/construction/test_code.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::construction {
namespace {

using classfile::Opcode;
using classfile::Tag;

constexpr std::size_t longest_constant = 2000;

std::optional<sequence::Statement> pool_constant(const classfile::ConstantPool& pool, std::uint16_t index) {
    const auto bits = [&] { return pool.number_bits(index); };
    switch (pool.tag(index)) {
        case Tag::integer: return sequence::integer_literal("I", static_cast<std::int64_t>(bits()));
        case Tag::long_: return sequence::integer_literal("J", static_cast<std::int64_t>(bits()));
        case Tag::float_: return sequence::float_literal(std::bit_cast<float>(static_cast<std::uint32_t>(bits())));
        case Tag::double_: return sequence::double_literal(std::bit_cast<double>(bits()));
        case Tag::string: return sequence::string_literal(pool.string(index));
        case Tag::class_: return sequence::class_literal(sequence::descriptor_of(pool.class_name(index)));
        default: return std::nullopt;
    }
}

}  // namespace

std::optional<sequence::Statement> constant_of(const classfile::ConstantPool& pool,
                                               const classfile::Instruction& instruction) {
    const Opcode opcode = instruction.opcode;
    const auto past = [&](Opcode zero) { return static_cast<int>(opcode) - static_cast<int>(zero); };
    if (opcode == Opcode::nop || opcode > Opcode::ldc2_w) return std::nullopt;
    if (opcode == Opcode::aconst_null) return sequence::null_of(sequence::object_type);
    if (opcode <= Opcode::iconst_5) return sequence::integer_literal("I", past(Opcode::iconst_0));
    if (opcode <= Opcode::lconst_1) return sequence::integer_literal("J", past(Opcode::lconst_0));
    if (opcode <= Opcode::fconst_2) return sequence::float_literal(static_cast<float>(past(Opcode::fconst_0)));
    if (opcode <= Opcode::dconst_1) return sequence::double_literal(past(Opcode::dconst_0));
    if (opcode <= Opcode::sipush) return sequence::integer_literal("I", instruction.operand);
    return pool_constant(pool, instruction.pool_index());
}

void Constants::add(const classfile::ClassFile& file, const classfile::MethodInfo& method) {
    bool after_constant = false;
    for (const classfile::Instruction& instruction : method.code.instructions()) {
        constexpr std::int32_t of_bytes = 8;
        if (instruction.opcode == Opcode::newarray && instruction.operand == of_bytes) byte_arrays.emplace_back();
        if (instruction.opcode == Opcode::bastore && after_constant && !byte_arrays.empty()) {
            byte_arrays.back() += static_cast<char>(integers.back());
        }
        if (is_switch(instruction.opcode)) {
            for (const classfile::SwitchCase& item : switch_cases(method.code.bytecode, instruction))
                integers.push_back(item.key);
        }
        std::optional<sequence::Statement> constant = constant_of(file.pool, instruction);
        after_constant = constant && constant->type == "I";
        if (!constant || constant->operation == sequence::Operation::null) continue;
        if (constant->operation == sequence::Operation::class_literal) {
            types.push_back(std::move(constant->text));
        } else if (constant->type == sequence::string_type) {
            if (constant->text.size() <= longest_constant) strings.push_back(std::move(constant->text));
        } else if (constant->type == "D" || constant->type == "F") {
            const double value = sequence::number_of(constant->type, constant->bits);
            if (!std::isnan(value)) reals.push_back(value);
        } else {
            integers.push_back(static_cast<std::int64_t>(constant->bits));
        }
    }
}

void Constants::drop_repeats() {
    std::erase(byte_arrays, "");
    sort_unique(strings);
    sort_unique(integers);
    sort_unique(reals);
    sort_unique(byte_arrays);
    sort_unique(types);
}

const Constants& ConstantIndex::of(const program::Method& method) {
    std::unique_ptr<Constants>& constants = known_[&method];
    if (constants) return *constants;
    constants = std::make_unique<Constants>();
    constants->add(method.owner->file(), *method.info);
    constants->drop_repeats();
    return *constants;
}

const Constants& ConstantIndex::of(const program::Class& type) {
    std::unique_ptr<Constants>& constants = known_[&type];
    if (constants) return *constants;
    constants = std::make_unique<Constants>();
    std::vector<const classfile::ClassFile*> files = tests_.tests_of(type);
    files.push_back(&type.file());
    for (const classfile::ClassFile* file : files) {
        for (const classfile::MethodInfo& method : file->methods) constants->add(*file, method);
    }
    constants->drop_repeats();
    return *constants;
}

}  // namespace fika::construction
