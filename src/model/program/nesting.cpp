#include "fika/model/program/nesting.hpp"

#include <algorithm>

#include "fika/support/base/strings.hpp"

namespace fika::program {
namespace {

bool is_nested_name_of(std::string_view name, std::string_view outer) {
    return !outer.empty() && name.size() > outer.size() + 1 && name.starts_with(outer) && name[outer.size()] == '$';
}

}  // namespace

std::string_view enclosing_class(const classfile::ClassFile& witness, std::string_view name) {
    const classfile::InnerClass* inner = witness.find_inner_class(name);
    if (inner == nullptr) return {};
    // Only a prefix of the name is ever returned, so that walking outwards always ends.
    if (is_nested_name_of(name, inner->outer)) return inner->outer;
    if (name == witness.name && is_nested_name_of(name, witness.enclosing_method.owner)) {
        return witness.enclosing_method.owner;
    }
    // A local class is `Outer$1Name`, and an anonymous one `Outer$1`.
    std::string_view head = name;
    if (head.ends_with(inner->simple_name)) head.remove_suffix(inner->simple_name.size());
    const std::string_view outer = before_last(head, '$');
    return is_nested_name_of(name, outer) && !outer.ends_with('/') ? outer : std::string_view();
}

std::string dotted_name(const Program& program, std::string_view name, const Class* witness) {
    const Program& view = witness != nullptr ? program.from(*witness) : program;
    std::string dotted = replaced(name, '/', '.');
    while (contains(name, "$")) {
        if (const Class* type = view.find_in_project(name)) {
            witness = type;
        } else if (witness == nullptr || witness->file().find_inner_class(name) == nullptr) {
            witness = view.find(name);
        }
        name = witness != nullptr ? enclosing_class(witness->file(), name) : std::string_view();
        if (!name.empty()) dotted[name.size()] = '.';
    }
    return dotted;
}

bool is_nameable(const Program& program, const Class& type) {
    const Class* witness = &type;
    for (std::string_view name = type.name(); !name.empty(); name = enclosing_class(witness->file(), name)) {
        if (const Class* level = program.from(type).find(name)) {
            witness = level;
            if (level->access().is_synthetic() || !level->file().enclosing_method.owner.empty()) return false;
        }
        const classfile::InnerClass* inner = witness->file().find_inner_class(name);
        if (inner != nullptr && (inner->outer.empty() || inner->simple_name.empty() || inner->access.is_private())) {
            return false;
        }
    }
    return true;
}

}  // namespace fika::program
