#include "fika/input/classfile/class_file.hpp"

#include <algorithm>

#include "fika/support/base/error.hpp"

namespace fika::classfile {
namespace {

constexpr std::uint32_t class_magic = 0xCAFEBABE;
constexpr std::size_t handler_size = 8;

Attributes read_attributes(BigEndianReader& reader) {
    unsigned count = reader.u16();
    const std::string_view rest = reader.rest();
    for (; count > 0; --count) {
        reader.skip(2);
        reader.skip(reader.u32());
    }
    return {rest.substr(0, rest.size() - reader.rest().size())};
}

/// A count, then that many items. Each takes at least two bytes, which bounds what a false count can reserve.
template <typename ReadItem>
auto read_list(BigEndianReader& reader, const ReadItem& read_item) {
    const std::size_t count = reader.u16();
    std::vector<decltype(read_item())> items;
    items.reserve(std::min(count, reader.rest().size() / 2));
    while (items.size() < count) items.push_back(read_item());
    return items;
}

Code read_code(BigEndianReader& reader) {
    Code code{.max_stack = reader.u16(), .max_locals = reader.u16()};
    code.bytecode = reader.bytes(reader.u32());
    if (code.bytecode.size() > UINT16_MAX) throw FormatError("a method is longer than the JVM allows");
    code.handler_table = reader.bytes(reader.u16() * handler_size);
    code.attributes = read_attributes(reader);
    return code;
}

/// `decode(name, reader)` picks out the attributes that this kind of member keeps decoded.
template <typename Decode>
void read_member(BigEndianReader& reader, const ConstantPool& pool, Member& member, const Decode& decode) {
    member = {{reader.u16()}, pool.utf8(reader.u16()), pool.utf8(reader.u16()), read_attributes(reader)};
    member.attributes.for_each(pool, [&](std::string_view name, std::string_view content) {
        if (name == "Synthetic") member.access.bits |= Access::synthetic;
        decode(name, BigEndianReader(content));
    });
}

FieldInfo read_field(BigEndianReader& reader, const ConstantPool& pool) {
    FieldInfo field;
    read_member(reader, pool, field, [&](std::string_view name, BigEndianReader content) {
        if (name == "ConstantValue") field.constant_value = content.u16();
    });
    return field;
}

MethodInfo read_method(BigEndianReader& reader, const ConstantPool& pool) {
    MethodInfo method;
    read_member(reader, pool, method, [&](std::string_view name, BigEndianReader content) {
        if (name == "Code") method.code = read_code(content);
    });
    return method;
}

std::string_view optional_class(const ConstantPool& pool, std::uint16_t index) {
    return index == 0 ? std::string_view() : pool.class_name(index);
}

InnerClass read_inner_class(BigEndianReader& reader, const ConstantPool& pool) {
    InnerClass inner{.name = pool.class_name(reader.u16()), .outer = optional_class(pool, reader.u16())};
    if (const std::uint16_t simple_name = reader.u16()) inner.simple_name = pool.utf8(simple_name);
    inner.access = {reader.u16()};
    return inner;
}

void read_class_attribute(ClassFile& file, std::string_view name, BigEndianReader reader) {
    const ConstantPool& pool = file.pool;
    if (name == "SourceFile") {
        file.source_file = pool.utf8(reader.u16());
    } else if (name == "Synthetic") {
        file.access.bits |= Access::synthetic;
    } else if (name == "InnerClasses") {
        file.inner_classes = read_list(reader, [&] { return read_inner_class(reader, pool); });
    } else if (name == "EnclosingMethod") {
        const std::string_view owner = pool.class_name(reader.u16());
        if (const std::uint16_t method = reader.u16()) file.enclosing_method = pool.name_and_type(method);
        file.enclosing_method.owner = owner;
    } else if (name == "BootstrapMethods") {
        file.bootstrap_methods = read_list(reader, [&] {
            return BootstrapMethod{reader.u16(), read_list(reader, [&] { return reader.u16(); })};
        });
    }
}

}  // namespace

std::optional<std::string_view> Attributes::find(const ConstantPool& pool, std::string_view name) const {
    std::optional<std::string_view> found;
    for_each(pool, [&](std::string_view candidate, std::string_view content) {
        if (!found && candidate == name) found = content;
    });
    return found;
}

std::vector<Handler> Code::handlers() const {
    std::vector<Handler> all;
    all.reserve(handler_table.size() / handler_size);
    for (BigEndianReader reader(handler_table); !reader.at_end();) {
        all.push_back({reader.u16(), reader.u16(), reader.u16(), reader.u16()});
    }
    return all;
}

const InnerClass* ClassFile::find_inner_class(std::string_view class_name) const {
    const auto found = std::ranges::find(inner_classes, class_name, &InnerClass::name);
    return found == inner_classes.end() ? nullptr : &*found;
}

ClassFile parse(Buffer bytes) {
    ClassFile file{.bytes = std::move(bytes)};
    BigEndianReader reader(file.bytes.view());
    if (reader.u32() != class_magic) throw FormatError("it is not a class file");
    reader.skip(2);  // minor version
    file.major_version = reader.u16();
    file.pool = ConstantPool(reader);
    file.access = {reader.u16()};
    file.name = file.pool.class_name(reader.u16());
    file.super_name = optional_class(file.pool, reader.u16());
    file.interfaces = read_list(reader, [&] { return file.pool.class_name(reader.u16()); });
    file.fields = read_list(reader, [&] { return read_field(reader, file.pool); });
    file.methods = read_list(reader, [&] { return read_method(reader, file.pool); });
    file.attributes = read_attributes(reader);
    file.attributes.for_each(file.pool, [&](std::string_view name, std::string_view content) {
        read_class_attribute(file, name, BigEndianReader(content));
    });
    return file;
}

}  // namespace fika::classfile
