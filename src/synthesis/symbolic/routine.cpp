#include "routine.hpp"

#include <fmt/core.h>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/model/dataflow/body.hpp"
#include "fika/support/base/error.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::symbolic {
namespace {

/// Of `aconst_null` to `sipush`.
Term immediate(const classfile::Instruction& instruction) {
    const Opcode opcode = instruction.opcode;
    const auto after = [&](Opcode zero) { return static_cast<int>(opcode) - static_cast<int>(zero); };
    if (opcode == Opcode::aconst_null || opcode >= Opcode::bipush) return int32(instruction.operand);
    if (opcode >= Opcode::dconst_0) return number(Sort::float64, after(Opcode::dconst_0));
    if (opcode >= Opcode::fconst_0) return number(Sort::float32, after(Opcode::fconst_0));
    if (opcode >= Opcode::lconst_0) return number(Sort::int64, after(Opcode::lconst_0));
    return int32(after(Opcode::iconst_0));
}

Step array_step(Routine& routine, std::string_view element) {
    return {.opcode = Opcode::multianewarray,
            .extra = 1,
            .member = {routine.texts.emplace_front(fmt::format("[{}", element))}};
}

Step step_of(Routine& routine, const dataflow::Body& body, dataflow::Index index) {
    const classfile::Instruction& instruction = body[index];
    const classfile::ConstantPool& pool = body.file().pool;
    const Opcode opcode = instruction.opcode;
    if (is_between(opcode, Opcode::aconst_null, Opcode::sipush)) {
        return {.opcode = Opcode::ldc, .constant = immediate(instruction)};
    }
    if (opcode == Opcode::ldc || opcode == Opcode::ldc2_w) return constant_step(pool, instruction.pool_index());
    if (opcode == Opcode::anewarray) {
        return array_step(routine, sequence::descriptor_of(pool.class_name(instruction.pool_index())));
    }
    if (opcode == Opcode::newarray) {
        if (instruction.operand < 4 || instruction.operand > 11) throw FormatError("it makes an array of no type");
        return array_step(routine, std::string_view("ZCFDBSIJ").substr(instruction.operand - 4, 1));
    }

    Step step{opcode, instruction.extra, instruction.operand, {}, body.member(index)};
    if (opcode == Opcode::new_ || opcode == Opcode::checkcast || opcode == Opcode:: instanceof
        || opcode == Opcode::multianewarray) {
        step.member.owner = pool.class_name(instruction.pool_index());
    } else if (is_jump(opcode) || is_switch(opcode)) {
        step.operand = static_cast<std::int32_t>(body.index_of(instruction.target()));
    } else if (is_load(opcode) || is_store(opcode) || opcode == Opcode::iinc || opcode == Opcode::ret) {
        if (instruction.operand >= body.method().code.max_locals) throw FormatError("it uses a local that it lacks");
    }
    if (is_switch(opcode)) {
        for (const classfile::SwitchCase& each : switch_cases(body.method().code.bytecode, instruction)) {
            if (each.target != instruction.target()) step.cases.push_back({each.key, body.index_of(each.target)});
        }
    }
    return step;
}

unsigned branches_of(const Step& step) {
    if (is_switch(step.opcode)) return step.cases.size() + 1;
    return is_jump(step.opcode) && step.opcode != Opcode::goto_ && step.opcode != Opcode::jsr ? 2 : 0;
}

}  // namespace

Step constant_step(const classfile::ConstantPool& pool, std::uint16_t index) {
    const auto of_sort = [&](Sort sort) {
        return Step{.opcode = Opcode::ldc, .constant = Term::constant(sort, pool.number_bits(index))};
    };
    switch (pool.tag(index)) {
        case classfile::Tag::integer: return of_sort(Sort::int32);
        case classfile::Tag::long_: return of_sort(Sort::int64);
        case classfile::Tag::float_: return of_sort(Sort::float32);
        case classfile::Tag::double_: return of_sort(Sort::float64);
        case classfile::Tag::string: return {.opcode = Opcode::ldc, .member = {{}, pool.string(index), {}}};
        case classfile::Tag::class_: return {.opcode = Opcode::ldc, .member = {pool.class_name(index)}};
        default: return {.operand = -1};
    }
}

Routine decode_routine(const program::Method& method) {
    const classfile::ClassFile& file = method.owner->file();
    if (!method.owner->in_project()) classfile::check_method(file, *method.info);
    const dataflow::Body body(file, *method.info);
    Routine routine{.method = &method, .origin = method.owner->origin(), .locals = method.code().max_locals};
    routine.steps.reserve(body.size());
    for (dataflow::Index index = 0; index < body.size(); ++index) {
        Step& step = routine.steps.emplace_back(step_of(routine, body, index));
        step.offset = body[index].offset;
        step.first_branch = routine.branch_count;
        routine.branch_count += branches_of(step);
    }
    if (routine.steps.empty() || falls_through(routine.steps.back().opcode)) throw FormatError("its code has no end");
    for (const dataflow::TryRange& range : body.try_ranges()) {
        const std::string_view type = range.catches_any() ? std::string_view() : file.pool.class_name(range.catch_type);
        routine.catches.push_back({range.start, range.end, range.handler, type});
    }
    return routine;
}

unsigned Assembler::parameter(std::string_view type) {
    return std::exchange(routine_.locals, routine_.locals + classfile::Type{type}.slots());
}

Assembler& Assembler::add(Step step) {
    routine_.steps.push_back(std::move(step));
    return *this;
}

Assembler& Assembler::add(Opcode opcode, const MemberRef& member, std::int16_t extra) {
    return add({opcode, extra, 0, {}, {kept(member.owner), kept(member.name), kept(member.descriptor)}});
}

unsigned Assembler::store() {
    add(Opcode::astore, static_cast<std::int32_t>(routine_.locals));
    return routine_.locals++;
}

Assembler& Assembler::typed(Opcode opcode, std::string_view type, std::int16_t extra) {
    return add(opcode, {type.starts_with('L') ? sequence::class_of(type) : type}, extra);
}

Assembler& Assembler::convert(std::string_view from, std::string_view to) {
    using sequence::is_primitive;
    if (from == to) return *this;
    if (to == "V") return add(is_wide(sort_of(from[0])) ? Opcode::pop2 : Opcode::pop);
    if (is_primitive(from) && is_primitive(to)) {
        const int source = static_cast<int>(sort_of(from[0])) - static_cast<int>(Sort::int32);
        const int target = static_cast<int>(sort_of(to[0])) - static_cast<int>(Sort::int32);
        // From `i2l` on, each of the four sorts has three conversions.
        const int position = 3 * source + target - (target > source ? 1 : 0);
        return source == target ? *this : add(static_cast<Opcode>(static_cast<int>(Opcode::i2l) + position));
    }
    if (is_primitive(from)) {
        const std::string_view box = sequence::boxed(from);
        return add(Opcode::invokestatic, {sequence::class_of(box), "valueOf", fmt::format("({}){}", from, box)});
    }
    if (!is_primitive(to)) return to == sequence::object_type ? *this : typed(Opcode::checkcast, to);
    const std::string_view held = is_primitive(sequence::unboxed(from)) ? sequence::unboxed(from) : to;
    typed(Opcode::checkcast, sequence::boxed(held));
    add(Opcode::getfield, {sequence::class_of(sequence::boxed(held)), "value", held});
    return convert(held, to);
}

std::size_t Assembler::jump(Opcode opcode) {
    add(opcode);
    return routine_.steps.size() - 1;
}

}  // namespace fika::symbolic
