#pragma once

#include <algorithm>
#include <concepts>
#include <map>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "fika/input/classfile/class_file.hpp"
#include "fika/input/classfile/descriptor.hpp"
#include "fika/support/base/error.hpp"

/// The abstract interpreter of the operand stack and the locals. Each analysis supplies only a domain.
namespace fika::dataflow {

/// Has a value for each slot, so that a `long` or a `double` is there twice.
template <typename Value>
struct Frame {
    std::vector<Value> locals;
    std::vector<Value> stack;
};

/// A default `Value` stands for one of which nothing is known. `evaluate` gives the result of an instruction from the
/// slots that it pops, deepest first, or from the local of an `iinc`. It never sees those that only move values.
template <typename D>
concept Domain = requires(D domain, classfile::Instruction instruction, std::span<const typename D::Value> operands,
                          Frame<typename D::Value>& frame) {
    { domain.evaluate(instruction, operands, frame) } -> std::same_as<typename D::Value>;
};

/// Applies one instruction to `frame`. Throws FormatError if it needs slots that the frame lacks.
template <Domain D>
void execute(const classfile::ConstantPool& pool, const classfile::Instruction& instruction,
             Frame<typename D::Value>& frame, D& domain) {
    using classfile::Opcode;
    const Opcode opcode = instruction.opcode;
    const auto [pops, pushes] = stack_effect(pool, instruction);
    auto& stack = frame.stack;
    if (pops > stack.size()) throw FormatError("the stack underflows");
    const std::size_t base = stack.size() - pops;
    const auto local = [&](std::size_t slots) {
        if (instruction.pool_index() + slots > frame.locals.size()) throw FormatError("there is no such local");
        return std::span(frame.locals).subspan(instruction.pool_index(), slots);
    };

    if (is_load(opcode)) {
        for (const auto& value : local(pushes)) stack.push_back(value);
    } else if (is_store(opcode)) {
        std::ranges::move(std::span(stack).subspan(base), local(pops).begin());
        stack.resize(base);
    } else if (opcode == Opcode::iinc) {
        local(1)[0] = domain.evaluate(instruction, local(1), frame);
    } else if (opcode == Opcode::swap) {
        std::swap(stack[base], stack[base + 1]);
    } else if (is_between(opcode, Opcode::dup, Opcode::dup2_x2)) {
        // Each form copies the top one or two slots to below all that it pops.
        for (unsigned left = pushes - pops; left > 0; --left) {
            auto copy = stack[base + pops - 1];
            stack.insert(stack.begin() + static_cast<std::ptrdiff_t>(base), std::move(copy));
        }
    } else {
        const auto result = domain.evaluate(instruction, std::span(stack).subspan(base), frame);
        stack.resize(base);
        stack.resize(base + pushes, result);
    }
}

/// Where control flow can join, in order: the entry, and the targets of jumps and handlers.
std::vector<classfile::Offset> block_starts(const classfile::Code& code);

namespace detail {

/// Where an instruction can jump. A `ret` is taken to return to after any `jsr`.
std::vector<classfile::Offset> jump_successors(const classfile::Code& code, const classfile::Instruction& instruction);

template <Domain D>
class Fixpoint {
public:
    using Value = typename D::Value;
    using Offset = classfile::Offset;

    Fixpoint(const classfile::ConstantPool& pool, const classfile::Code& code, D& domain)
        : pool_(pool), code_(code), handlers_(code.handlers()), starts_(block_starts(code)), domain_(domain) {}

    void run(std::vector<Value> arguments) {
        constexpr std::size_t most_slots = std::size_t{1} << 23U;
        if (starts_.size() * (code_.max_locals + code_.max_stack) > most_slots) throw FormatError("it is too large");
        arguments.resize(code_.max_locals);
        flow_to(0, arguments, {});
        // Going by offset runs most blocks after all that lead to them, and so only once.
        while (!pending_.empty()) run_block(pending_.extract(pending_.begin()).value());
    }

private:
    void run_block(Offset offset) {
        Frame<Value> frame = entries_.at(offset);
        const auto next_start = std::ranges::upper_bound(starts_, offset);
        while (offset < code_.bytecode.size()) {
            const classfile::Instruction instruction = classfile::decode(code_.bytecode, offset);
            for (const classfile::Handler& handler : handlers_) {
                if (handler.covers(offset)) flow_to(handler.target, frame.locals, {{caught_by(handler)}});
            }
            execute(pool_, instruction, frame, domain_);
            for (const Offset target : jump_successors(code_, instruction)) flow_to(target, frame.locals, frame.stack);
            if (!falls_through(instruction.opcode) || instruction.opcode == classfile::Opcode::jsr) return;
            offset = instruction.next;
            if (next_start != starts_.end() && offset == *next_start) return flow_to(offset, frame.locals, frame.stack);
        }
    }

    Value caught_by(const classfile::Handler& handler) {
        if constexpr (requires { domain_.caught_by(handler); }) return domain_.caught_by(handler);
        return {};
    }

    void flow_to(Offset target, std::span<const Value> locals, std::span<const Value> stack) {
        const auto [entry, is_new] = entries_.try_emplace(target);
        Frame<Value>& frame = entry->second;
        if (is_new) frame = {{locals.begin(), locals.end()}, {stack.begin(), stack.end()}};
        if (frame.stack.size() != stack.size()) throw FormatError("stack heights differ");
        bool changed = is_new;
        for (std::size_t at = 0; at < locals.size(); ++at) changed |= D::join(frame.locals[at], locals[at]);
        for (std::size_t at = 0; at < stack.size(); ++at) changed |= D::join(frame.stack[at], stack[at]);
        if (changed) pending_.insert(target);
    }

    const classfile::ConstantPool& pool_;
    const classfile::Code& code_;
    std::vector<classfile::Handler> handlers_;
    std::vector<Offset> starts_;
    D& domain_;
    std::map<Offset, Frame<Value>> entries_;  ///< Of each block that has been reached.
    std::set<Offset> pending_;
};

}  // namespace detail

/// Runs checked code on a domain's values until no frame changes. `arguments` are the first locals.
///
/// `D::join(value, other)` widens `value` to cover `other`, and says whether that changed it. An optional
/// `caught_by(handler)` gives the exception. `evaluate` must be monotonic, and its last call for an instruction has
/// the final operands. Returns false if the stack does not add up, and then what the domain saw means nothing.
template <Domain D>
bool interpret(const classfile::ConstantPool& pool, const classfile::Code& code,
               std::vector<typename D::Value> arguments, D& domain) try {
    detail::Fixpoint<D>(pool, code, domain).run(std::move(arguments));
    return true;
} catch (const FormatError&) {
    return false;
}

/// The `join` of a domain in which a value is one certain thing, or unknown.
template <typename Certain>
struct FlatDomain {
    using Value = Certain;

    static bool join(Value& value, const Value& other) { return value != other && std::exchange(value, {}) != Value(); }
};

}  // namespace fika::dataflow
