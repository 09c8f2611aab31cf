#include "open_world.hpp"

#include "fika/model/program/nesting.hpp"
#include "fika/support/base/error.hpp"

namespace fika::callgraph {
namespace {

using program::Class;

/// The member's type with its type arguments, if the class file has them.
std::string_view generic_type(const Class& declarer, const classfile::Member& member) {
    const classfile::ConstantPool& pool = declarer.file().pool;
    try {
        const auto signature = member.attributes.find(pool, "Signature");
        return signature ? pool.utf8(BigEndianReader(*signature).u16()) : member.descriptor;
    } catch (const FormatError&) {
        return member.descriptor;  // The JVM does not read the attribute either.
    }
}

/// Adds the dependency classes that a part of a descriptor or generic signature names.
void add_types_in(const program::Program& program, std::string_view text, std::vector<const Class*>& types) {
    for (std::size_t start = text.find('L'); start != std::string_view::npos; start = text.find('L')) {
        text.remove_prefix(start + 1);
        // A colon ends the name of a type variable, which may hold an L too.
        const std::string_view name = text.substr(0, text.find_first_of(";<:"));
        text.remove_prefix(name.size());
        if (program.provenance(name).origin != program::Origin::dependency) continue;
        if (const Class* type = program.find(name)) types.push_back(type);
    }
}

/// Frameworks inject and call members of any visibility, and find them by their annotations.
bool is_open_to_callers(const Class& declarer, const classfile::Member& member) {
    return !member.access.is_synthetic() && (member.access.is_public() || member.access.is_protected() ||
                                             member.attributes.find(declarer.file().pool, "RuntimeVisibleAnnotations"));
}

/// The dependency types that a field can hold, type arguments included: `Rule` for a `List<Rule>`.
std::vector<const Class*> types_held_by(const program::Program& program, const Class& declarer,
                                        const classfile::FieldInfo& field) {
    std::vector<const Class*> types;
    const std::string_view generic = generic_type(declarer, field);
    // A field of a type variable has that variable's bound in its descriptor.
    if (generic != field.descriptor) add_types_in(program, field.descriptor, types);
    add_types_in(program, generic, types);
    return types;
}

}  // namespace

std::vector<const Class*> handed_in_types(const program::Program& program, const Class& type) {
    std::vector<const Class*> types;
    if (!is_nameable(program, type)) return types;
    for (const classfile::MethodInfo& method : type.file().methods) {
        if (!is_open_to_callers(type, method)) continue;
        const std::string_view signature = generic_type(type, method);
        add_types_in(program, signature.substr(0, signature.find(method.access.is_abstract() ? '^' : ')')), types);
    }
    for (const classfile::FieldInfo& field : type.file().fields) {
        if (!field.access.is_final() && is_open_to_callers(type, field))
            add_types_in(program, generic_type(type, field), types);
    }
    return types;
}

void OpenWorld::admit(const Class& type) {
    if (!admitted_.try_emplace(&type).second) return;
    // The callers may also extend the type themselves, and inherit its code.
    rta_.add_receiver(type);
    field_owners_.insert(&type);
    for (const Class* subtype : rta_.concrete_subtypes(type)) {
        rta_.add_receiver(*subtype);
        const auto& owners = program_.lineage(*subtype).classes;
        field_owners_.insert(owners.begin(), owners.end());
    }
}

void OpenWorld::pass_on(const DependencyEdge& from, const Class& type) {
    const auto admitted = admitted_.find(&type);
    if (admitted == admitted_.end()) return;
    NodeId& group = admitted.value();
    if (!group) {
        group = graph_.add_group();
        for (const Class* subtype : rta_.concrete_subtypes(type)) rta_.create({group}, *subtype);
    }
    graph_.connect(from.by(EdgeKind::handed_in), group);
}

void OpenWorld::note(NodeId node, const MethodSummary& summary) {
    for (const FieldRead& read : summary.field_reads) reads_.emplace_back(node, read);
}

void OpenWorld::follow_fields() {
    for (std::size_t known = 0; known != field_owners_.size();) {
        known = field_owners_.size();
        std::erase_if(reads_, [&](const std::pair<NodeId, FieldRead>& noted) {
            const auto& [node, read] = noted;
            if (!field_owners_.contains(read.declarer)) return false;
            for (const Class* type : types_held_by(program_, *read.declarer, *read.field)) {
                admit(*type);
                pass_on({node, read.offset}, *type);
            }
            return true;
        });
    }
}

}  // namespace fika::callgraph
