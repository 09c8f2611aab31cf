#include "method_values.hpp"

#include <algorithm>

#include "fika/model/dataflow/interpreter.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::doubles {
namespace {

class SourceDomain {
public:
    using Value = Sources;

    SourceDomain(const classfile::ConstantPool& pool, MethodValues& values) : pool_(pool), values_(values) {}

    static bool join(Value& value, const Value& other) {
        if (std::ranges::includes(value, other)) return false;
        value.insert(value.end(), other.begin(), other.end());
        sort_unique(value);
        return true;
    }

    static Value caught_by(const classfile::Handler&) { return {Source()}; }

    Value evaluate(const classfile::Instruction& instruction, std::span<const Value> operands,
                   dataflow::Frame<Value>&) {
        using classfile::Opcode;
        const Opcode opcode = instruction.opcode;
        if (opcode == Opcode::checkcast) return cast(operands[0], pool_.class_name(instruction.pool_index()));
        if (opcode == Opcode::areturn) join(values_.returned, operands[0]);
        const bool uses_member = is_method_call(opcode) || is_field_access(opcode) || opcode == Opcode::invokedynamic;
        if (uses_member) values_.operands[instruction.offset].assign(operands.begin(), operands.end());
        const bool may_give_object = uses_member || opcode == Opcode::new_ || opcode == Opcode::ldc ||
                                     opcode == Opcode::aaload || opcode == Opcode::anewarray;
        return may_give_object ? Value{{Source::Kind::instruction, instruction.offset}} : Value();
    }

private:
    Value cast(const Value& value, std::string_view type) {
        for (const Source source : value) {
            if (source.kind == Source::Kind::instruction) values_.casts[source.number] = type;
        }
        return value;
    }

    const classfile::ConstantPool& pool_;
    MethodValues& values_;
};

}  // namespace

MethodValues::MethodValues(const program::Method& method) {
    const classfile::ConstantPool& pool = method.owner->file().pool;
    std::vector<Sources> parameters(classfile::parameter_slots(method.descriptor()) +
                                    (method.access().is_static() ? 0 : 1));
    for (std::uint32_t slot = 0; slot < parameters.size(); ++slot) parameters[slot] = {{Source::Kind::parameter, slot}};
    SourceDomain domain(pool, *this);
    if (dataflow::interpret(pool, method.code(), std::move(parameters), domain)) return;

    returned = {Source()};
    for (const classfile::Instruction& instruction : method.code().instructions())
        operands[instruction.offset].assign(stack_effect(pool, instruction).pops, {Source()});
}

std::span<const Sources> MethodValues::operands_at(classfile::Offset offset) const {
    const auto found = operands.find(offset);
    return found != operands.end() ? found->second : std::span<const Sources>();
}

std::string_view MethodValues::cast_of(classfile::Offset offset) const {
    const auto found = casts.find(offset);
    return found != casts.end() ? found->second : std::string_view();
}

}  // namespace fika::doubles
