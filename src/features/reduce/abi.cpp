#include "abi.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "fika/model/sourcemap/class_names.hpp"

namespace fika::reduce {
namespace {

using classfile::ClassFile;

std::string details_of(const ClassFile& file, classfile::Access access, const classfile::Attributes& attributes) {
    std::string details = std::to_string(access.bits);
    attributes.for_each(file.pool, [&](std::string_view name, std::string_view content) {
        BigEndianReader reader(content);
        if (name == "Signature") details += file.pool.utf8(reader.u16());
        if (name == "AnnotationDefault") details += name;
        if (name != "Exceptions" && name != "PermittedSubclasses") return;
        for (std::uint16_t left = reader.u16(); left > 0; --left)
            (details += ' ') += file.pool.class_name(reader.u16());
    });
    return details;
}

std::string header_of(const ClassFile& file, classfile::Access access) {
    std::string header = fmt::format("{} {}", details_of(file, access, file.attributes), file.super_name);
    for (const std::string_view name : file.interfaces) (header += ' ') += name;
    // An interface's abstract methods decide which lambdas fit it, and an annotation's own decide where it may stand.
    for (const classfile::MethodInfo& method : file.methods) {
        if (file.access.is_interface() && method.access.is_abstract()) (header += ' ') += method.name;
    }
    if (file.access.is_annotation()) header += file.bytes.view();
    return header;
}

std::string value_of(const classfile::ConstantPool& pool, std::uint16_t index) {
    if (pool.tag(index) == classfile::Tag::string) return std::string(pool.string(index));
    return std::to_string(pool.number_bits(index));
}

}  // namespace

void Abi::add(const ClassFile& file) {
    const classfile::InnerClass* nested = file.find_inner_class(file.name);
    if (file.access.is_synthetic() || (nested != nullptr && nested->outer.empty())) return;
    const std::string owner(file.name);
    const std::string simple_name(source::simple_name(file, file.name));
    items_.insert({Item::Kind::type, owner, simple_name, owner,
                   header_of(file, nested != nullptr ? nested->access : file.access)});

    const auto add_member = [&](const classfile::Member& member, std::uint16_t constant) {
        if (member.access.is_private() || member.access.is_synthetic() || member.name == "<clinit>") return;
        std::string details = details_of(file, member.access, member.attributes);
        if (constant != 0) (details += '=') += value_of(file.pool, constant);
        items_.insert({constant != 0 ? Item::Kind::constant : Item::Kind::member, owner,
                       member.name == "<init>" ? simple_name : std::string(member.name), std::string(member.descriptor),
                       std::move(details)});
    };
    for (const classfile::FieldInfo& field : file.fields) add_member(field, field.constant_value);
    for (const classfile::MethodInfo& method : file.methods) add_member(method, 0);
}

Abi::Change Abi::change_to(const Abi& other) const {
    Change change;
    std::ranges::set_symmetric_difference(items_, other.items_, std::back_inserter(change.items));
    const auto are_one_type = [](const Item& a, const Item& b) {
        return a.kind == Item::Kind::type && b.kind == Item::Kind::type && a.owner == b.owner;
    };
    change.is_sweeping = std::ranges::adjacent_find(change.items, are_one_type) != change.items.end();
    return change;
}

}  // namespace fika::reduce
