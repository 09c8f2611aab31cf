#include <algorithm>

#include "store.hpp"

namespace fika::program {
namespace {

template <typename Value>
bool add_new(std::vector<Value>& values, const Value& value) {
    if (std::ranges::find(values, value) != values.end()) return false;
    values.push_back(value);
    return true;
}

}  // namespace

/// Only a class of the JDK has the same supertypes on every class path.
const void* Program::cache_key(const Class& type) const { return type.origin() == Origin::platform ? nullptr : this; }

const Lineage& Program::lineage(const Class& type) const {
    if (this == store_->whole && &from(type) != this) return from(type).lineage(type);
    return type.lineage_.get(cache_key(type), [&] { return trace_lineage(type); });
}

std::span<const Class* const> Program::direct_supertypes(const Class& type) const {
    return type.supertypes_.get(cache_key(type), [&] {
        const classfile::ClassFile& file = type.file();
        // As in a JVM, a class of the JDK never inherits from the project's copy of another.
        const auto load = [&](std::string_view name) {
            return type.origin() == Origin::platform ? store_->libraries.find(name, ranks_) : find(name);
        };
        std::vector<const Class*> supertypes{file.super_name.empty() ? nullptr : load(file.super_name)};
        for (const std::string_view name : file.interfaces) supertypes.push_back(load(name));
        return supertypes;
    });
}

/// Iterative, and stopping at what it has seen, since damaged classes can inherit from each other.
Lineage Program::trace_lineage(const Class& type) const {
    Lineage lineage;
    lineage.classes.reserve(4);
    for (const Class* current = &type; current != nullptr && add_new(lineage.classes, current);) {
        const Class* superclass = direct_supertypes(*current).front();
        if (superclass == nullptr) lineage.missing_superclass = current->file().super_name;
        current = superclass;
    }
    const auto add_interfaces_of = [&](const Class& subtype) {
        const auto interfaces = direct_supertypes(subtype).subspan(1);
        for (std::size_t at = 0; at < interfaces.size(); ++at) {
            if (interfaces[at] != nullptr) {
                add_new(lineage.interfaces, interfaces[at]);
            } else {
                add_new(lineage.missing_interfaces, subtype.file().interfaces[at]);
            }
        }
    };
    for (const Class* superclass : lineage.classes) add_interfaces_of(*superclass);
    for (std::size_t next = 0; next < lineage.interfaces.size();) add_interfaces_of(*lineage.interfaces[next++]);
    return lineage;
}

}  // namespace fika::program
