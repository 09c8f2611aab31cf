#include "side_doors.hpp"

#include <utility>

#include "linker.hpp"

namespace fika::library {

void SideDoors::note_object(const program::Method& method, classfile::Offset offset, const program::Class& type) {
    add({&method, offset, &type, Use::object});
}

void SideDoors::note(const program::Method& method, const Mention& handed_out) {
    if (handed_out.type == method.owner) return;  // A class names itself for its logger or its assertions.
    add({&method, handed_out.offset, handed_out.type,
         handed_out.kind == Mention::Kind::name ? Use::name : Use::literal});
}

void SideDoors::add(const Door& door) {
    if (!std::exchange(seen_[door.type].at(static_cast<std::size_t>(door.use)), true)) doors_.push_back(door);
}

std::vector<const program::Method*> SideDoors::methods_behind(const Door& door) const {
    const program::Class& type = *door.type;
    std::vector<const program::Method*> methods =
        door.use == Use::object ? initialisers_of_object(program_, type) : initialisers_of(program_, type);
    const program::Method* constructor =
        door.use == Use::name && !type.access().is_abstract() ? type.find_method({"<init>", "()V"}) : nullptr;
    if (constructor != nullptr) methods.push_back(constructor);
    if (constructor != nullptr || door.use == Use::object || type.access().is_enum()) {
        for (const program::Method* callback : callbacks_of(program_, type)) methods.push_back(callback);
    }
    return methods;
}

std::vector<JdkEntry> SideDoors::unexplored(const Graph& graph) const {
    std::vector<JdkEntry> entries;
    HashSet<const program::Method*> listed;
    for (const Door& door : doors_) {
        for (const program::Method* target : methods_behind(door)) {
            if (!graph.find(*target) && listed.insert(target).second)
                entries.push_back({door.method, door.offset, target});
        }
    }
    return entries;
}

}  // namespace fika::library
