#include "fika/model/sourcemap/class_names.hpp"

#include "fika/model/program/nesting.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::source {

std::string_view simple_name(const classfile::ClassFile& witness, std::string_view name) {
    const classfile::InnerClass* inner = contains(name, "$") ? witness.find_inner_class(name) : nullptr;
    return inner != nullptr ? inner->simple_name : after_last(name, '/');
}

std::string_view instantiated_name(const program::Class& type) {
    const classfile::ClassFile& file = type.file();
    const std::string_view own = simple_name(file, file.name);
    return own.empty() ? simple_name(file, file.interfaces.empty() ? file.super_name : file.interfaces.front()) : own;
}

bool is_local(const program::Class& type) {
    const classfile::InnerClass* inner =
        contains(type.name(), "$") ? type.file().find_inner_class(type.name()) : nullptr;
    return inner != nullptr && (inner->outer.empty() || inner->simple_name.empty());
}

const program::Class* outer_class(const program::Program& program, const program::Class& type) {
    if (!contains(type.name(), "$")) return nullptr;
    return program.from(type).find_in_project(program::enclosing_class(type.file(), type.name()));
}

const program::Class& outermost_class(const program::Program& program, const program::Class& type) {
    const program::Class* outermost = &type;
    while (const program::Class* outer = outer_class(program, *outermost)) outermost = outer;
    return *outermost;
}

}  // namespace fika::source
