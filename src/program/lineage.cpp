#include <algorithm>

#include "fika/program/program.hpp"

namespace fika::program {
namespace {

template <typename Value>
bool add_new(std::vector<Value>& values, const Value& value) {
    if (std::ranges::find(values, value) != values.end()) return false;
    values.push_back(value);
    return true;
}

/// Iterative, and stopping at what it has seen, since damaged classes can inherit from each other.
Lineage trace_lineage(const Program& program, const Class& type) {
    Lineage lineage;
    for (const Class* current = &type; current != nullptr && add_new(lineage.classes, current);) {
        const std::string_view super_name = current->file().super_name;
        current = super_name.empty() ? nullptr : program.find(super_name);
        if (current == nullptr) lineage.missing_superclass = super_name;
    }
    const auto add_interfaces_of = [&](const Class& subtype) {
        for (const std::string_view name : subtype.file().interfaces) {
            if (const Class* found = program.find(name)) {
                add_new(lineage.interfaces, found);
            } else {
                add_new(lineage.missing_interfaces, name);
            }
        }
    };
    for (const Class* superclass : lineage.classes) add_interfaces_of(*superclass);
    for (std::size_t next = 0; next < lineage.interfaces.size();) add_interfaces_of(*lineage.interfaces[next++]);
    return lineage;
}

}  // namespace

const Lineage& Program::lineage(const Class& type) const {
    return type.lineage_.get([&] { return trace_lineage(*this, type); });
}

}  // namespace fika::program
