#pragma once

#include <span>
#include <vector>

#include "conversions.hpp"
#include "fika/features/upgrade/breaks.hpp"
#include "fika/model/program/resolution.hpp"

namespace fika::upgrade {

/// One reason for a JVM to throw a LinkageError.
struct LinkFault {
    BreakKind kind;
    classfile::MemberRef subject;
    std::string_view supertype;
    bool certain = true;
};

using LinkFaults = std::vector<LinkFault>;

/// A field or a method, which linking treats alike.
using LinkedMember = program::Resolved<classfile::Member>;

LinkedMember link_target(const program::Program& program, const classfile::MemberRef& ref);

inline bool has_pool_operand(classfile::Opcode opcode) {
    const classfile::Operands operands = info(opcode).operands;
    return operands >= classfile::Operands::narrow_constant && operands <= classfile::Operands::dimensions;
}

/// Adds a fault for each method of `type` that overrides a final one.
void check_overrides(const program::Program& program, const program::Class& type, LinkFaults& faults);

/// Adds a fault for each inherited method that a call on an object of `type` could not select (JVMS 5.4.6). For a
/// lambda, `type` is its interface, and `implemented` are its own methods.
void check_selection(const program::Program& program, const program::Class& type,
                     std::span<const program::Selector> implemented, LinkFaults& faults);

/// Whether `supertype` is sealed, and does not list `name`.
bool is_sealed_against(const program::Class& supertype, std::string_view name);

/// Applies the JVM's rules for loading and linking (JVMS 5.3.5, 5.4) to one class of a program. The kind of a fault
/// is named for the change that would cause it, since it only counts where the other version has no such fault.
class LinkRules {
public:
    LinkRules(const program::Program& program, const program::Class& type) : program_(program), type_(type) {}

    /// Of its supertypes, its overrides, and the methods that it must implement.
    [[nodiscard]] LinkFaults declaration() const;
    /// Of an instruction with a pool operand, which must have been checked.
    [[nodiscard]] LinkFaults instruction(classfile::Opcode opcode, std::uint16_t index) const;
    [[nodiscard]] LinkFaults conversion(const Conversion& conversion) const;

private:
    const program::Class* link_class(std::string_view name, LinkFaults& faults) const;
    void link_supertype(std::string_view name, bool as_interface, LinkFaults& faults) const;
    void link_member(classfile::Opcode opcode, std::uint16_t index, LinkFaults& faults) const;
    void link_constant(std::uint16_t index, LinkFaults& faults) const;
    void link_method_type(std::string_view descriptor, LinkFaults& faults) const;
    void link_call_site(std::uint16_t index, LinkFaults& faults) const;
    [[nodiscard]] bool may_access(classfile::Access access, const program::Class& declarer,
                                  const program::Class& named) const;
    [[nodiscard]] bool may_be_subtype(const program::Class& type, const program::Class& supertype) const;

    const program::Program& program_;
    const program::Class& type_;
};

}  // namespace fika::upgrade
