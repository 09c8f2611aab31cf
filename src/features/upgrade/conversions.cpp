#include "conversions.hpp"

#include <map>

#include "fika/model/dataflow/interpreter.hpp"

namespace fika::upgrade {
namespace {

using classfile::Instruction;
using classfile::Opcode;

std::string_view class_of(classfile::Type type) { return type.dimensions() == 0 ? type.class_name() : ""; }

/// A value is the name of a slot's class. It is empty where that depends on the path, or the slot holds no object.
class ConversionFinder : public dataflow::FlatDomain<std::string_view> {
public:
    explicit ConversionFinder(const program::Method& method)
        : method_(method), pool_(method.owner->file().pool), type_(classfile::parse_method_type(method.descriptor())) {}

    std::vector<Conversion> find() {
        std::vector<Value> arguments;
        if (!method_.access().is_static()) arguments.push_back(method_.owner->name());
        for (const classfile::Type type : type_.parameters)
            arguments.insert(arguments.end(), type.slots(), class_of(type));
        if (!dataflow::interpret(pool_, method_.code(), std::move(arguments), *this)) found_.clear();

        std::vector<Conversion> all;
        for (const classfile::Handler& handler : method_.code().handlers()) {
            if (handler.catch_type != 0)
                all.push_back(
                    {classfile::decode(method_.code().bytecode, handler.target), caught_by(handler), throwable});
        }
        for (const auto& [offset, conversions] : found_) all.insert(all.end(), conversions.begin(), conversions.end());
        return all;
    }

    [[nodiscard]] Value caught_by(const classfile::Handler& handler) const {
        return handler.catch_type != 0 ? pool_.class_name(handler.catch_type) : Value();
    }

    Value evaluate(const Instruction& instruction, std::span<const Value> operands, dataflow::Frame<Value>& /*frame*/) {
        current_ = instruction;
        // Only the last visit has seen all the paths that lead here.
        found_.erase(instruction.offset);
        const Opcode opcode = instruction.opcode;
        if (is_field_access(opcode)) return access_field(pool_.member(instruction.pool_index()), operands);
        if (is_method_call(opcode)) {
            const classfile::MemberRef called = pool_.member(instruction.pool_index());
            if (opcode != Opcode::invokestatic) convert(operands.front(), called.owner, true);
            return call(called.descriptor, operands);
        }
        if (opcode == Opcode::invokedynamic) return call(pool_.dynamic(instruction.pool_index()).descriptor, operands);
        if (opcode == Opcode::areturn) convert(operands[0], class_of(type_.result));
        if (opcode == Opcode::athrow) convert(operands[0], throwable);
        return opcode == Opcode::checkcast || opcode == Opcode::new_ ? pool_.class_name(instruction.pool_index())
                                                                     : Value();
    }

private:
    static constexpr std::string_view throwable = "java/lang/Throwable";

    void convert(Value actual, Value expected, bool is_receiver = false) {
        if (actual.empty() || actual.starts_with('[') || expected.empty()) return;
        found_[current_.offset].push_back({current_, actual, expected, is_receiver});
    }

    Value call(std::string_view descriptor, std::span<const Value> operands) {
        const classfile::MethodType type = classfile::parse_method_type(descriptor);
        std::size_t slot = operands.size() - classfile::parameter_slots(descriptor);
        for (const classfile::Type parameter : type.parameters) {
            convert(operands[slot], class_of(parameter));
            slot += parameter.slots();
        }
        return class_of(type.result);
    }

    Value access_field(const classfile::MemberRef& field, std::span<const Value> operands) {
        const Opcode opcode = current_.opcode;
        const Value type = class_of({field.descriptor});
        if (opcode == Opcode::putfield || opcode == Opcode::putstatic) convert(operands.back(), type);
        if (opcode == Opcode::putfield || opcode == Opcode::getfield) convert(operands.front(), field.owner, true);
        return type;
    }

    const program::Method& method_;
    const classfile::ConstantPool& pool_;
    const classfile::MethodType type_;
    Instruction current_;
    std::map<classfile::Offset, std::vector<Conversion>> found_;
};

}  // namespace

std::vector<Conversion> find_conversions(const program::Method& method) { return ConversionFinder(method).find(); }

}  // namespace fika::upgrade
