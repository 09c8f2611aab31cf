#include "conversions.hpp"

#include <algorithm>
#include <map>

#include "fika/support/base/hash_map.hpp"
#include "stack_map.hpp"

namespace fika::upgrade {
namespace {

using classfile::Instruction;
using classfile::Opcode;
using Check = Conversion::Check;

struct ReferenceType {
    std::string_view name;  ///< Of the class, or of the elements. Empty for primitives.
    std::size_t dimensions = 0;

    bool operator==(const ReferenceType&) const = default;
};

ReferenceType reference_type(classfile::Type type) { return {type.class_name(), type.dimensions()}; }

ReferenceType reference_type(std::string_view class_constant) {
    return class_constant.starts_with('[') ? reference_type(classfile::parse_field_type(class_constant))
                                           : ReferenceType{class_constant};
}

/// A value is the classes that a slot can have.
class ConversionFinder {
public:
    using Value = std::vector<ReferenceType>;
    using Frame = dataflow::Frame<Value>;

    explicit ConversionFinder(const program::Method& method)
        : method_(method), pool_(method.owner->file().pool), type_(classfile::parse_method_type(method.descriptor())) {}

    std::vector<Conversion> find() {
        if (!dataflow::interpret(pool_, method_.code(), frame_of(first_frame(method_)).locals, *this)) found_.clear();
        for (const classfile::Handler& handler : method_.code().handlers()) {
            current_ = classfile::decode(method_.code().bytecode, handler.target);
            convert(caught_by(handler), {throwable});
        }
        follow_stack_map();
        std::vector<Conversion> all;
        for (const auto& [offset, conversions] : found_) all.insert(all.end(), conversions.begin(), conversions.end());
        return all;
    }

    static bool join(Value& value, const Value& other) {
        const std::size_t known = value.size();
        for (const ReferenceType& type : other) {
            if (std::ranges::find(value, type) == value.end()) value.push_back(type);
        }
        return value.size() > known;
    }

    [[nodiscard]] Value caught_by(const classfile::Handler& handler) const {
        return handler.catch_type != 0 ? value_of({pool_.class_name(handler.catch_type)}) : Value();
    }

    Value evaluate(const Instruction& instruction, std::span<const Value> operands, Frame& /*frame*/) {
        current_ = instruction;
        const Opcode opcode = instruction.opcode;
        if (is_field_access(opcode)) return access_field(pool_.member(instruction.pool_index()), operands);
        if (is_method_call(opcode)) {
            const classfile::MemberRef called = pool_.member(instruction.pool_index());
            if (opcode != Opcode::invokestatic) convert(operands.front(), reference_type(called.owner), {}, true);
            return call(called.descriptor, operands);
        }
        switch (opcode) {
            case Opcode::invokedynamic: return call_site(pool_.dynamic(instruction.pool_index()), operands);
            case Opcode::areturn: convert(operands[0], reference_type(type_.result)); return {};
            case Opcode::athrow: convert(operands[0], {throwable}); return {};
            case Opcode::aaload: return elements_of(operands[0]);
            case Opcode::aastore:
                for (const ReferenceType& element : elements_of(operands[0]))
                    convert(operands[2], element, Check::store);
                return {};
            case Opcode::checkcast: convert(operands[0], named(), Check::cast); [[fallthrough]];
            case Opcode::new_:
            case Opcode::multianewarray: return value_of(named());
            case Opcode::anewarray: return value_of({named().name, named().dimensions + 1});
            default: return {};
        }
    }

private:
    static constexpr std::string_view throwable = "java/lang/Throwable";
    static constexpr std::string_view object = "java/lang/Object";

    static Value value_of(ReferenceType type) { return type.name.empty() ? Value() : Value{type}; }

    static Value elements_of(const Value& arrays) {
        Value elements;
        for (const auto& [name, dimensions] : arrays) {
            if (dimensions > 0) elements.push_back({name, dimensions - 1});
        }
        return elements;
    }

    [[nodiscard]] Frame frame_of(const DeclaredFrame& declared) const {
        Frame frame;
        for (const std::string_view name : declared.locals) frame.locals.push_back(value_of(reference_type(name)));
        for (const std::string_view name : declared.stack) frame.stack.push_back(value_of(reference_type(name)));
        frame.locals.resize(method_.code().max_locals);
        return frame;
    }

    [[nodiscard]] ReferenceType named() const { return reference_type(pool_.class_name(current_.pool_index())); }

    void convert(const Value& value, ReferenceType expected, Check check = Check::verifier, bool is_receiver = false) {
        for (const ReferenceType& actual : value) {
            const std::string_view outer = actual.dimensions < expected.dimensions ? actual.name : expected.name;
            if (expected.name.empty() || (actual.dimensions != expected.dimensions && outer != object)) continue;
            const Conversion next{current_, actual.name, expected.name, check, is_receiver, actual.dimensions > 0};
            std::vector<Conversion>& here = found_[current_.offset];
            const auto is_same = [&](const Conversion& one) {
                return one.actual == next.actual && one.expected == next.expected && one.check == check &&
                       one.is_receiver == is_receiver && one.of_arrays == next.of_arrays;
            };
            if (std::ranges::none_of(here, is_same)) here.push_back(next);
        }
    }

    Value call(std::string_view descriptor, std::span<const Value> operands) {
        const classfile::MethodType type = classfile::parse_method_type(descriptor);
        std::size_t slot = operands.size() - classfile::parameter_slots(descriptor);
        for (const classfile::Type parameter : type.parameters) {
            convert(operands[slot], reference_type(parameter));
            slot += parameter.slots();
        }
        return value_of(reference_type(type.result));
    }

    Value call_site(const classfile::DynamicRef& site, std::span<const Value> operands) {
        const std::vector<std::uint16_t>& arguments = method_.owner->file().bootstrap_methods[site.bootstrap].arguments;
        if (arguments.size() >= 3 && pool_.tag(arguments[1]) == classfile::Tag::method_handle &&
            pool_.tag(arguments[2]) == classfile::Tag::method_type) {
            adapt_lambda(site, pool_.method_handle(arguments[1]), pool_.method_type(arguments[2]));
        }
        return call(site.descriptor, operands);
    }

    /// A method reference passes what it captures and what it is given on to its method.
    void adapt_lambda(const classfile::DynamicRef& site, classfile::MethodHandle handle, std::string_view descriptor) {
        const classfile::MemberRef target = pool_.member(handle.member);
        if (!target.descriptor.starts_with('(')) return;
        const classfile::MethodType own = classfile::parse_method_type(descriptor);
        const classfile::MethodType called = classfile::parse_method_type(target.descriptor);
        std::vector<classfile::Type> given = classfile::parse_method_type(site.descriptor).parameters;
        given.insert(given.end(), own.parameters.begin(), own.parameters.end());

        const bool creates = handle.kind == classfile::HandleKind::new_invoke_special;
        std::vector<ReferenceType> taken;
        if (!creates && handle.kind != classfile::HandleKind::invoke_static)
            taken.push_back(reference_type(target.owner));
        for (const classfile::Type parameter : called.parameters) taken.push_back(reference_type(parameter));
        for (std::size_t at = 0; at < std::min(given.size(), taken.size()); ++at)
            convert(value_of(reference_type(given[at])), taken[at], Check::store);
        convert(value_of(creates ? ReferenceType{target.owner} : reference_type(called.result)),
                reference_type(own.result), Check::cast);
    }

    Value access_field(const classfile::MemberRef& field, std::span<const Value> operands) {
        const Opcode opcode = current_.opcode;
        const ReferenceType type = reference_type(classfile::Type{field.descriptor});
        if (opcode == Opcode::putfield || opcode == Opcode::putstatic) convert(operands.back(), type);
        if (opcode == Opcode::putfield || opcode == Opcode::getfield)
            convert(operands.front(), {field.owner}, {}, true);
        return value_of(type);
    }

    /// Where paths join, the verifier checks each value against the declared class, even if nothing uses it as one.
    void follow_stack_map() {
        const std::map<classfile::Offset, DeclaredFrame> declared = read_stack_map(method_);
        if (declared.empty()) return;
        const auto convert_all = [&](const std::vector<Value>& values, const std::vector<std::string_view>& names) {
            for (std::size_t at = 0; at < std::min(values.size(), names.size()); ++at)
                convert(values[at], reference_type(names[at]));
        };
        Frame frame = frame_of(first_frame(method_));
        const auto flow_to = [&](classfile::Offset target, const std::vector<Value>& stack) {
            const DeclaredFrame* there = lookup(declared, target);
            if (there == nullptr) return;
            convert_all(frame.locals, there->locals);
            convert_all(stack, there->stack);
        };
        const std::vector<classfile::Handler> handlers = method_.code().handlers();
        for (const Instruction& instruction : method_.code().instructions()) {
            current_ = instruction;
            if (const DeclaredFrame* here = lookup(declared, instruction.offset)) frame = frame_of(*here);
            for (const classfile::Handler& handler : handlers) {
                if (handler.start == instruction.offset) flow_to(handler.target, {caught_by(handler)});
            }
            dataflow::execute(pool_, instruction, frame, *this);
            for (const auto target : jump_targets(method_.code().bytecode, instruction)) flow_to(target, frame.stack);
            if (falls_through(instruction.opcode)) flow_to(instruction.next, frame.stack);
        }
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
