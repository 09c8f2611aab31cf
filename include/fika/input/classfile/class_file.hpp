#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "fika/input/classfile/constant_pool.hpp"
#include "fika/input/classfile/instruction.hpp"
#include "fika/support/base/buffer.hpp"

namespace fika::classfile {

struct Access {
    std::uint16_t bits = 0;

    [[nodiscard]] bool is_public() const { return has(0x0001); }
    [[nodiscard]] bool is_private() const { return has(0x0002); }
    [[nodiscard]] bool is_protected() const { return has(0x0004); }
    [[nodiscard]] bool is_package_private() const { return !has(0x0007); }
    [[nodiscard]] bool is_static() const { return has(0x0008); }
    [[nodiscard]] bool is_final() const { return has(0x0010); }
    [[nodiscard]] bool is_bridge() const { return has(0x0040); }
    [[nodiscard]] bool is_varargs() const { return has(0x0080); }
    [[nodiscard]] bool is_native() const { return has(0x0100); }
    [[nodiscard]] bool is_interface() const { return has(0x0200); }
    [[nodiscard]] bool is_abstract() const { return has(0x0400); }
    /// Also set where a class file older than Java 5 says so with an attribute.
    [[nodiscard]] bool is_synthetic() const { return has(synthetic); }
    [[nodiscard]] bool is_annotation() const { return has(0x2000); }
    [[nodiscard]] bool is_enum() const { return has(0x4000); }
    [[nodiscard]] bool is_module() const { return has(0x8000); }

    static constexpr std::uint16_t synthetic = 0x1000;

private:
    [[nodiscard]] bool has(std::uint16_t mask) const { return (bits & mask) != 0; }
};

/// An attribute table, left encoded: most attributes are never asked for, and unknown ones cost nothing.
struct Attributes {
    std::string_view bytes;  ///< Without the leading count.

    /// Calls `visit(name, content)` for each.
    template <typename Visit>
    void for_each(const ConstantPool& pool, const Visit& visit) const {
        for (BigEndianReader reader(bytes); !reader.at_end();) {
            const std::string_view name = pool.utf8(reader.u16());
            visit(name, reader.bytes(reader.u32()));
        }
    }

    [[nodiscard]] std::optional<std::string_view> find(const ConstantPool& pool, std::string_view name) const;
};

struct Handler {
    Offset start;
    Offset end;  ///< Exclusive.
    Offset target;
    std::uint16_t catch_type;  ///< A pool index, or 0 for any exception, as `finally` compiles.

    [[nodiscard]] bool covers(Offset offset) const { return offset >= start && offset < end; }
};

struct Code {
    std::uint16_t max_stack = 0;
    std::uint16_t max_locals = 0;
    std::string_view bytecode;  ///< Empty for an abstract or native method.
    std::string_view handler_table;
    Attributes attributes;

    [[nodiscard]] Instructions instructions() const { return Instructions(bytecode); }
    [[nodiscard]] std::vector<Handler> handlers() const;
};

struct Member {
    Access access;
    std::string_view name;
    std::string_view descriptor;
    Attributes attributes;
};

struct FieldInfo : Member {
    std::uint16_t constant_value = 0;  ///< A pool index if the field is a compile-time constant.
};

struct MethodInfo : Member {
    Code code;

    [[nodiscard]] bool is_constructor() const { return name == "<init>"; }
    [[nodiscard]] bool is_class_initialiser() const { return name == "<clinit>"; }
};

struct InnerClass {
    std::string_view name;
    std::string_view outer;        ///< Empty for a local or anonymous class.
    std::string_view simple_name;  ///< Empty for an anonymous class.
    Access access;                 ///< As in the source: the class's own flags cannot say private or static.
};

struct BootstrapMethod {
    std::uint16_t handle;                  ///< A pool index.
    std::vector<std::uint16_t> arguments;  ///< Pool indexes.
};

/// A parsed class file. Every view points into `bytes`, so moving it keeps them valid.
struct ClassFile {
    Buffer bytes;
    std::uint16_t major_version = 0;
    ConstantPool pool;
    Access access;
    std::string_view name;        ///< `com/foo/Bar$Inner`.
    std::string_view super_name;  ///< Empty for `java/lang/Object`.
    std::vector<std::string_view> interfaces;
    std::vector<FieldInfo> fields;
    std::vector<MethodInfo> methods;
    Attributes attributes;

    std::string_view source_file;           ///< `Bar.java`; empty without debug information.
    MemberRef enclosing_method;             ///< Of a local or anonymous class; only the owner, in an initialiser.
    std::vector<InnerClass> inner_classes;  ///< Every nested class that this one mentions, itself included.
    std::vector<BootstrapMethod> bootstrap_methods;

    [[nodiscard]] const InnerClass* find_inner_class(std::string_view class_name) const;
};

/// Reads any version from Java 1.1 on, skipping attributes that it does not know. Throws FormatError.
ClassFile parse(Buffer bytes);

/// Throws FormatError unless the method's descriptor, instructions, their pool operands and jump targets, handlers
/// and line table are well formed. After that, reading any of them cannot throw.
void check_method(const ClassFile& file, const MethodInfo& method);
void check_methods(const ClassFile& file);

}  // namespace fika::classfile
