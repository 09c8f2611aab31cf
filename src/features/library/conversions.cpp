#include "conversions.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "fika/input/classfile/descriptor.hpp"

namespace fika::library {
namespace {

using classfile::Instruction;
using classfile::Offset;
using classfile::Opcode;

/// The class of each slot, or nothing where it is not known or not a class.
struct ClassFrame {
    std::vector<std::string_view> stack;
    std::vector<std::string_view> locals;

    void merge(const ClassFrame& other) {
        const auto keep_equal = [](auto& ours, const auto& theirs) {
            for (std::size_t at = 0; at < ours.size(); ++at) {
                if (at >= theirs.size() || ours[at] != theirs[at]) ours[at] = {};
            }
        };
        keep_equal(stack, other.stack);
        keep_equal(locals, other.locals);
    }
};

std::string_view class_of(classfile::Type type) { return type.dimensions() == 0 ? type.class_name() : ""; }

class ConversionFinder {
public:
    explicit ConversionFinder(const program::Method& method)
        : method_(method), pool_(method.owner->file().pool), type_(classfile::parse_method_type(method.descriptor())) {}

    std::vector<Conversion> find() {
        const std::vector<Instruction> code = method_.code().instructions().to_vector();
        prepare(code);
        bool runs_on = true;
        for (const Instruction& instruction : code) {
            enter(instruction.offset, runs_on);
            current_ = instruction;
            execute();
            for (const Offset target : jump_targets(method_.code().bytecode, instruction)) {
                if (target > instruction.offset) arrive(target, frame_);
            }
            runs_on = falls_through(instruction.opcode);
        }
        return std::move(found_);
    }

private:
    void prepare(const std::vector<Instruction>& code) {
        if (!method_.access().is_static()) frame_.locals.push_back(method_.owner->name());
        for (const classfile::Type parameter : type_.parameters) {
            frame_.locals.insert(frame_.locals.end(), parameter.slots(), class_of(parameter));
        }
        for (const Instruction& instruction : code) {
            if (is_store(instruction.opcode)) stores_.push_back(instruction);
            for (const Offset target : jump_targets(method_.code().bytecode, instruction)) {
                if (target <= instruction.offset) loop_ends_[target] = instruction.offset;
            }
        }
        for (const classfile::Handler& handler : method_.code().handlers()) {
            ClassFrame caught{{handler.catch_type != 0 ? pool_.class_name(handler.catch_type) : ""}, frame_.locals};
            forget_stores(caught, 0, handler.end);
            arrive(handler.target, caught);
            current_ = classfile::decode(method_.code().bytecode, handler.target);
            convert(caught.stack[0], "java/lang/Throwable");
        }
    }

    void forget_stores(ClassFrame& frame, Offset from, Offset to) const {
        for (auto store = std::ranges::lower_bound(stores_, from, {}, &Instruction::offset);
             store != stores_.end() && store->offset <= to; ++store) {
            if (store->pool_index() < frame.locals.size()) frame.locals[store->pool_index()] = {};
        }
    }

    void arrive(Offset target, const ClassFrame& frame) {
        if (const auto [waiting, added] = waiting_.try_emplace(target, frame); !added) waiting->second.merge(frame);
    }

    void enter(Offset offset, bool runs_on) {
        if (!runs_on) frame_ = {};
        if (auto waiting = waiting_.extract(offset)) {
            if (runs_on) waiting.mapped().merge(frame_);
            frame_ = std::move(waiting.mapped());
        }
        if (const auto loop = loop_ends_.find(offset); loop != loop_ends_.end()) {
            forget_stores(frame_, offset, loop->second);
        }
    }

    std::string_view pop(unsigned slots = 1) {
        std::string_view top;
        for (; slots > 0 && !frame_.stack.empty(); --slots) {
            top = frame_.stack.back();
            frame_.stack.pop_back();
        }
        return top;
    }

    void push(std::string_view type, unsigned slots = 1) { frame_.stack.insert(frame_.stack.end(), slots, type); }

    void convert(std::string_view actual, std::string_view expected, bool is_receiver = false) {
        if (actual.empty() || actual.starts_with('[') || expected.empty()) return;
        found_.push_back({current_, actual, expected, is_receiver});
    }

    void pass(classfile::Type type) { convert(pop(type.slots()), class_of(type)); }

    void call(std::string_view descriptor, std::optional<std::string_view> receiver) {
        const classfile::MethodType type = classfile::parse_method_type(descriptor);
        std::for_each(type.parameters.rbegin(), type.parameters.rend(), [&](classfile::Type one) { pass(one); });
        if (receiver) convert(pop(), *receiver, true);
        push(class_of(type.result), type.result.slots());
    }

    void access_field() {
        const classfile::MemberRef field = pool_.member(current_.pool_index());
        const classfile::Type type{field.descriptor};
        const bool writes = current_.opcode == Opcode::putfield || current_.opcode == Opcode::putstatic;
        if (writes) pass(type);
        if (current_.opcode >= Opcode::getfield) convert(pop(), field.owner, true);
        if (!writes) push(class_of(type), type.slots());
    }

    void execute() {
        const Opcode opcode = current_.opcode;
        const std::uint16_t index = current_.pool_index();
        if (is_field_access(opcode)) return access_field();
        if (is_method_call(opcode)) {
            const classfile::MemberRef called = pool_.member(index);
            return call(called.descriptor, opcode == Opcode::invokestatic ? std::nullopt : std::optional(called.owner));
        }
        if (is_store(opcode)) {
            if (frame_.locals.size() <= index) frame_.locals.resize(index + 1U);
            frame_.locals[index] = pop(stack_effect(pool_, current_).pops);
            return;
        }
        switch (opcode) {
            case Opcode::invokedynamic: return call(pool_.dynamic(index).descriptor, std::nullopt);
            case Opcode::aload: return push(index < frame_.locals.size() ? frame_.locals[index] : "");
            case Opcode::checkcast: pop(); [[fallthrough]];
            case Opcode::new_: return push(pool_.class_name(index));
            case Opcode::dup: return push(pop(), 2);
            case Opcode::areturn: return pass(type_.result);
            case Opcode::athrow: return convert(pop(), "java/lang/Throwable");
            default:
                const classfile::StackEffect effect = stack_effect(pool_, current_);
                pop(effect.pops);
                push({}, effect.pushes);
        }
    }

    const program::Method& method_;
    const classfile::ConstantPool& pool_;
    const classfile::MethodType type_;
    std::vector<Instruction> stores_;
    std::map<Offset, Offset> loop_ends_;
    std::map<Offset, ClassFrame> waiting_;
    ClassFrame frame_;
    Instruction current_;
    std::vector<Conversion> found_;
};

}  // namespace

std::vector<Conversion> find_conversions(const program::Method& method) { return ConversionFinder(method).find(); }

}  // namespace fika::library
