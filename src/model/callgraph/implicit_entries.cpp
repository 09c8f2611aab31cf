#include "implicit_entries.hpp"

#include <utility>

#include "fika/model/callgraph/rapid_type_analysis.hpp"

namespace fika::callgraph {

void ImplicitEntries::note_object(const program::Method& method, classfile::Offset offset, const program::Class& type) {
    add({&method, offset, &type, Use::object});
}

void ImplicitEntries::note(const program::Method& method, const Mention& handed_out) {
    if (handed_out.type == method.owner) return;  // A class names itself for its logger or its assertions.
    add({&method, handed_out.offset, handed_out.type,
         handed_out.kind == Mention::Kind::name ? Use::name : Use::literal});
}

void ImplicitEntries::add(const Entry& entry) {
    if (!std::exchange(seen_[entry.type].at(static_cast<std::size_t>(entry.use)), true)) entries_.push_back(entry);
}

std::vector<const program::Method*> ImplicitEntries::methods_behind(const Entry& entry) const {
    const program::Class& type = *entry.type;
    std::vector<const program::Method*> methods =
        entry.use == Use::object ? initialisers_of_object(program_, type) : initialisers_of(program_, type);
    const program::Method* constructor =
        entry.use == Use::name && !type.access().is_abstract() ? type.find_method({"<init>", "()V"}) : nullptr;
    if (constructor != nullptr) methods.push_back(constructor);
    if (constructor != nullptr || entry.use == Use::object || type.access().is_enum()) {
        for (const program::Method* callback : dependency_callbacks(program_, type)) methods.push_back(callback);
    }
    return methods;
}

std::vector<BlindSpot> ImplicitEntries::unexplored(const DependencyGraph& graph) const {
    std::vector<BlindSpot> spots;
    HashSet<const program::Method*> listed;
    for (const Entry& entry : entries_) {
        for (const program::Method* target : methods_behind(entry)) {
            if (!graph.find(*target) && listed.insert(target).second)
                spots.push_back({BlindSpot::Kind::jdk_entry, entry.method, entry.offset, target->ref()});
        }
    }
    return spots;
}

}  // namespace fika::callgraph
