#include "left_out.hpp"

#include <algorithm>
#include <set>

#include "fika/model/program/resolution.hpp"
#include "fika/support/base/error.hpp"

namespace fika::coverage {
namespace {

bool loads_class_constant(const program::Class& type, std::string_view name) {
    const classfile::ConstantPool& pool = type.file().pool;
    return is_well_formed(type) && std::ranges::any_of(type.methods(), [&](const program::Method& method) {
               for (const classfile::Instruction& one : method.code().instructions()) {
                   if (one.opcode == classfile::Opcode::ldc && pool.tag(one.pool_index()) == classfile::Tag::class_ &&
                       pool.class_name(one.pool_index()) == name)
                       return true;
               }
               return false;
           });
}

/// The methods that the probes of `caller` prove it to have called without dispatch, in the classes that are `owners`.
std::vector<const program::Method*> proven_exact_calls(const program::Class& caller,
                                                       const std::set<std::string_view>& owners,
                                                       const program::Program& view, const ClassProbes& probes) {
    std::vector<const program::Method*> targets;
    for (const program::Method& method : caller.methods()) {
        const std::span<const Trace> traces = probes.proven_in(method);
        if (traces.empty()) continue;
        for (const classfile::Instruction& one : method.code().instructions()) {
            if (one.opcode != classfile::Opcode::invokestatic && one.opcode != classfile::Opcode::invokespecial)
                continue;
            const classfile::MemberRef ref = caller.file().pool.member(one.pool_index());
            if (traces[one.offset] != Trace::proven || !owners.contains(ref.owner)) continue;
            if (const program::Method* target = resolve_method(view, ref).member) targets.push_back(target);
        }
    }
    return targets;
}

}  // namespace

std::vector<std::string_view> class_names_in(const program::Class& type) {
    const classfile::ConstantPool& pool = type.file().pool;
    std::vector<std::string_view> names;
    try {
        for (std::size_t at = 1; at < pool.size(); ++at) {
            const auto index = static_cast<std::uint16_t>(at);
            if (pool.tag(index) == classfile::Tag::class_) names.push_back(pool.class_name(index));
        }
    } catch (const FormatError&) {
        return {};  // No JVM has run such a class.
    }
    return names;
}

std::vector<const program::Class*> find_entered_without_record(program::Origin origin, const Project& project,
                                                               const ClassProbes& probes) {
    const program::Program& program = project.program();
    std::vector<const program::Class*> callers(program.classes().begin(), program.classes().end());
    for (const program::TestClassName& test : project.tests()) {
        if (probes.has_record(test.name)) callers.push_back(test.load(program));
    }
    std::erase_if(callers,
                  [&](const program::Class* type) { return type == nullptr || !probes.has_record(type->name()); });

    std::set<const program::Class*> entered;
    for (const program::Class* caller : callers) {
        const program::Program& view = program.from(*caller);
        std::set<std::string_view> owners;
        for (const std::string_view name : class_names_in(*caller)) {
            if (!name.starts_with("java/") && !probes.has_record(name) && view.provenance(name).origin == origin)
                owners.insert(name);
        }
        if (owners.empty()) continue;
        for (const program::Method* target : proven_exact_calls(*caller, owners, view, probes)) {
            const program::Class& type = *target->owner;
            if (type.origin() == origin && !target->code().bytecode.empty() && !probes.has_record(type.name()))
                entered.insert(&type);
        }
    }
    // A test has to name a class to mock its static methods or its constructors.
    std::erase_if(entered, [&](const program::Class* type) {
        return std::ranges::any_of(callers, [&](const program::Class* test) {
            return test->is_test() && std::ranges::count(class_names_in(*test), type->name()) > 0 &&
                   loads_class_constant(*test, type->name());
        });
    });
    return {entered.begin(), entered.end()};
}

}  // namespace fika::coverage
