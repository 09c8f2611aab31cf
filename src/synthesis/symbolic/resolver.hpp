#pragma once

#include <optional>

#include "fika/synthesis/sequence/types.hpp"
#include "fika/synthesis/symbolic/exploration.hpp"
#include "routine.hpp"

namespace fika::symbolic {

class Machine;

/// A place that each path has for something of which the JVM has one, such as a class's static fields.
using Global = std::uint32_t;

/// A class, an array type or a primitive type at run time.
struct Kind {
    std::string descriptor;
    const program::Class* type = nullptr;  ///< `Object` for an array, and null for a primitive.
    const Kind* component = nullptr;
    std::vector<Term> blank_fields;
    Global statics = 0;
    Global readiness = 0;
    Global mirror = 0;
    bool is_for_jvm = false;  ///< Its constructors and static members are left to a real JVM.

    [[nodiscard]] char letter() const { return descriptor[0]; }
    [[nodiscard]] bool is_array() const { return component != nullptr; }
    [[nodiscard]] bool is_primitive() const { return type == nullptr; }
    [[nodiscard]] bool is_interface() const { return !is_primitive() && type->access().is_interface(); }
    [[nodiscard]] bool is_string() const { return descriptor == "Ljava/lang/String;"; }
    [[nodiscard]] bool in_jdk() const { return is_primitive() || type->origin() == program::Origin::platform; }
    /// Whether a test could write another type below it.
    [[nodiscard]] bool is_open() const;
    /// `java.util.Map$Entry` or `[I`.
    [[nodiscard]] std::string java_name() const;
};

struct Field {
    const Kind* owner;
    const classfile::FieldInfo* info;
    unsigned slot;
    bool is_fixed;  ///< Only constructors or the class's initialiser assign it.

    [[nodiscard]] char letter() const { return info->descriptor[0]; }
    [[nodiscard]] MemberRef ref() const { return {owner->type->name(), info->name, info->descriptor}; }
    /// `Node.next`.
    [[nodiscard]] std::string label() const { return simple_name(owner->descriptor).append(".").append(info->name); }
};

/// The arguments of a call, its receiver first.
using Arguments = std::span<const Term>;

/// Stands for the code of a library method. It returns the result, or `Term()` for `void`, or nothing if the
/// method's own code is to run after all.
using Intrinsic = std::optional<Term> (*)(Machine& machine, const Callee& callee, Arguments arguments);

struct Callee {
    const program::Method* method;
    const Kind* owner;
    std::vector<std::string_view> parameters;  ///< Descriptors, without the receiver.
    std::string_view result;
    Intrinsic intrinsic = nullptr;
    mutable const Routine* routine = nullptr;
    mutable std::vector<std::pair<const Kind*, const Callee*>> overrides;

    [[nodiscard]] bool is_static() const { return method->access().is_static(); }
    [[nodiscard]] bool is_constructor() const { return method->info->is_constructor(); }
    [[nodiscard]] std::size_t arity() const { return parameters.size() + (is_static() ? 0 : 1); }
    /// `String.trim`.
    [[nodiscard]] std::string label() const;
};

/// Ends the path that is running.
[[noreturn]] void unsupported(std::string detail);

/// Resolves classes, fields and methods by the JVM's rules, and keeps the answers for one exploration. A name that
/// cannot be resolved ends the path as `unsupported`.
class Resolver {
public:
    Resolver(const program::Program& program, const std::optional<Goal>& goal) : types(program), goal_(goal) {}

    const Kind& kind(std::string_view descriptor);
    /// By the name that a class file uses.
    const Kind& class_named(std::string_view name);
    const Kind& kind(const Step& step) {
        return *(step.kind ? step.kind : step.kind = &class_named(step.member.owner));
    }
    const Field& field(const MemberRef& ref);
    const Field& field(const Step& step) { return *(step.field ? step.field : step.field = &field(step.member)); }
    /// The instance or static field that the class itself declares, whatever its type in this JDK.
    const Field& field(const Kind& owner, std::string_view name);
    const Callee& callee(const program::Method& method);
    const Callee& callee(const MemberRef& ref);
    const Callee& callee(const Step& step) { return *(step.callee ? step.callee : step.callee = &callee(step.member)); }
    /// What a virtual call runs. It may be abstract.
    const Callee& select(const Kind& receiver, const Callee& declared);

    const Routine& routine(const Callee& callee);
    const Routine& keep(Routine routine);
    /// Assembles it the first time that `key` is asked for.
    const Routine& routine(const std::string& key, const std::function<void(Assembler&)>& write);
    [[nodiscard]] const std::deque<Routine>& routines() const { return routines_; }

    Global string_literal(std::string_view text);
    bool is_subtype(const Kind& kind, const Kind& of);

    const sequence::Types types;

private:
    Kind describe(std::string_view descriptor);
    bool is_assigned_late(const program::Class& owner, const classfile::FieldInfo& field);

    const std::optional<Goal>& goal_;
    std::map<std::string, Kind, std::less<>> kinds_;
    std::map<const classfile::FieldInfo*, Field> fields_;
    std::map<const program::Method*, Callee> callees_;
    std::deque<Routine> routines_;
    HashMap<std::string, const Routine*> assembled_;
    HashMap<std::string, Global> literals_;
    HashMap<std::uint64_t, bool> subtypes_;
    Global globals_ = 0;
    std::uint32_t branches_ = 0;
};

}  // namespace fika::symbolic
