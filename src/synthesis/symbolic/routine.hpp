#pragma once

#include <forward_list>

#include "fika/model/program/class.hpp"
#include "term.hpp"

namespace fika::symbolic {

using classfile::MemberRef;
using classfile::Opcode;

struct Callee;
struct Field;
struct Kind;

/// An instruction that needs no constant pool. Every constant is an `ldc`, every new array a `multianewarray`, and
/// jumps go to indexes.
struct Step {
    /// What `extra` can say of a `new`.
    static constexpr std::int16_t stand_in = 1;
    static constexpr std::int16_t raised_by_jvm = 2;

    Opcode opcode = Opcode::nop;
    std::int16_t extra = 0;
    std::int32_t operand = 0;
    Term constant;
    /// A class is an owner alone. An `ldc` without a constant has that for a class, or else a string as the name.
    MemberRef member;
    classfile::Offset offset = 0;
    std::vector<classfile::SwitchCase> cases;
    std::uint32_t first_branch = 0;  ///< The branches of the project are numbered.
    bool is_goal = false;

    // Filled in when it first runs.
    mutable bool has_run = false;
    mutable const Kind* kind = nullptr;
    mutable const Field* field = nullptr;
    mutable const Callee* callee = nullptr;
    mutable const struct Routine* linked = nullptr;  ///< What an `invokedynamic` does, or its lambda's body.
};

struct Catch {
    std::uint32_t start;
    std::uint32_t end;
    std::uint32_t handler;
    std::string_view type;  ///< Empty for all.

    [[nodiscard]] bool covers(std::uint32_t pc) const { return pc >= start && pc < end; }
};

/// The code of a method, or code that stands for a test's statements or for something that the JVM does.
struct Routine {
    const program::Method* method = nullptr;
    program::Origin origin = program::Origin::project;
    std::vector<Step> steps;
    std::vector<Catch> catches;
    unsigned locals = 0;
    std::uint32_t id = 0;
    std::uint32_t first_branch = 0;
    std::uint32_t branch_count = 0;
    std::forward_list<std::string> texts;  ///< What the steps of assembled code refer to.

    [[nodiscard]] bool in_project() const { return method != nullptr && origin == program::Origin::project; }
    [[nodiscard]] program::CodeLocation location(std::uint32_t pc) const { return {method->id, steps[pc].offset}; }
};

/// Throws FormatError.
Routine decode_routine(const program::Method& method);

/// The `ldc` of an entry in the pool, or a `nop` with the operand -1 if it is no number, string or class.
Step constant_step(const classfile::ConstantPool& pool, std::uint16_t index);

/// Writes a routine. Every `type` is a descriptor.
class Assembler {
public:
    explicit Assembler(program::Origin origin = program::Origin::project) { routine_.origin = origin; }

    /// Declares the next argument, and returns its slot.
    unsigned parameter(std::string_view type);
    Assembler& add(Step step);
    Assembler& add(Opcode opcode, std::int32_t operand = 0) { return add({.opcode = opcode, .operand = operand}); }
    Assembler& add(Opcode opcode, const MemberRef& member, std::int16_t extra = 0);
    Assembler& load(unsigned slot) { return add(Opcode::aload, static_cast<std::int32_t>(slot)); }
    /// Into a new local, which it returns.
    unsigned store();
    Assembler& constant(Term value) { return add({.opcode = Opcode::ldc, .constant = value}); }
    Assembler& string(std::string_view text) { return add(Opcode::ldc, {{}, text, {}}); }
    /// `new`, `checkcast` and their like.
    Assembler& typed(Opcode opcode, std::string_view type, std::int16_t extra = 0);
    /// By a cast, widening, boxing or unboxing.
    Assembler& convert(std::string_view from, std::string_view to);

    /// Jumps to where `land` is called with the result.
    std::size_t jump(Opcode opcode);
    void land(std::size_t jump) { routine_.steps[jump].operand = static_cast<std::int32_t>(routine_.steps.size()); }

    Assembler& give(std::string_view type) { return add(type == "V" ? Opcode::return_ : Opcode::areturn); }
    Routine finish() { return std::move(routine_); }

private:
    std::string_view kept(std::string_view text) { return routine_.texts.emplace_front(text); }

    Routine routine_;
};

}  // namespace fika::symbolic
