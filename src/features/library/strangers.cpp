#include "strangers.hpp"

#include "handed_in.hpp"

namespace fika::library {

void Strangers::admit(const program::Class& type) {
    if (!admitted_.try_emplace(&type).second) return;
    // The callers may also extend the type themselves, and inherit its code.
    linker_.receivers().add(type, Link::handed_in);
    field_owners_.insert(&type);
    for (const program::Class* subtype : subtypes_.concrete(type)) {
        linker_.receivers().add(*subtype, Link::handed_in);
        const auto& owners = program_.lineage(*subtype).classes;
        field_owners_.insert(owners.begin(), owners.end());
    }
}

void Strangers::pass_on(const Source& from, const program::Class& type) {
    const auto admitted = admitted_.find(&type);
    if (admitted == admitted_.end()) return;
    NodeId& hub = admitted.value();
    if (!hub) {
        hub = graph_.add_hub();
        for (const program::Class* subtype : subtypes_.concrete(type)) linker_.create({hub}, *subtype);
    }
    graph_.connect(from.by(Link::handed_in), hub);
}

void Strangers::note(NodeId node, const Scan& scan) {
    for (const FieldRead& read : scan.field_reads) reads_.emplace_back(node, read);
}

void Strangers::follow_fields() {
    for (std::size_t known = 0; known != field_owners_.size();) {
        known = field_owners_.size();
        std::erase_if(reads_, [&](const std::pair<NodeId, FieldRead>& noted) {
            const auto& [node, read] = noted;
            if (!field_owners_.contains(read.declarer)) return false;
            for (const program::Class* type : types_held_by(program_, *read.declarer, *read.field)) {
                admit(*type);
                pass_on({node, read.offset}, *type);
            }
            return true;
        });
    }
}

}  // namespace fika::library
