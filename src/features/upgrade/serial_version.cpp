#include "serial_version.hpp"

#include <sha1.h>

#include <algorithm>
#include <array>
#include <string>
#include <tuple>

#include "fika/support/base/strings.hpp"

namespace fika::upgrade {
namespace {

void append_big_endian(std::string& out, std::uint64_t value, unsigned bytes) {
    while (bytes-- > 0) out += static_cast<char>(value >> (8 * bytes));
}

/// The first eight bytes of the SHA-1, the lowest first.
std::uint64_t digest_of(std::string_view message) {
    SHA1_CTX state;
    std::array<std::uint8_t, SHA1_DIGEST_LENGTH> digest{};
    SHA1Init(&state);
    SHA1Update(&state, reinterpret_cast<const std::uint8_t*>(message.data()), message.size());
    SHA1Final(digest.data(), &state);
    std::uint64_t number = 0;
    for (std::size_t at = sizeof number; at-- > 0;) number = number << 8U | digest.at(at);
    return number;
}

class ClassDescription {
public:
    explicit ClassDescription(const program::Class& type) {
        const classfile::ClassFile& file = type.file();
        constexpr unsigned public_final_interface_abstract = 0x0611;
        const classfile::InnerClass* nested = file.find_inner_class(file.name);
        text(replaced(file.name, '/', '.'));
        number((nested != nullptr ? nested->access : file.access).bits & public_final_interface_abstract);
        std::vector<std::string> interfaces;
        for (const std::string_view name : file.interfaces) interfaces.push_back(replaced(name, '/', '.'));
        std::ranges::sort(interfaces);
        for (const std::string& name : interfaces) text(name);
        add_fields(file);
        add_methods(type);
    }

    std::string bytes;

private:
    void number(unsigned value) { append_big_endian(bytes, value, 4); }

    void text(std::string_view value) {
        append_big_endian(bytes, value.size(), 2);
        bytes += value;
    }

    void add_fields(const classfile::ClassFile& file) {
        constexpr unsigned modifiers = 0x00DF;
        constexpr unsigned static_or_transient = 0x0088;
        std::vector<classfile::FieldInfo> fields = file.fields;
        std::ranges::stable_sort(fields, {}, &classfile::FieldInfo::name);
        for (const classfile::FieldInfo& field : fields) {
            if (field.access.is_private() && (field.access.bits & static_or_transient) != 0) continue;
            text(field.name);
            number(field.access.bits & modifiers);
            text(field.descriptor);
        }
    }

    void add_methods(const program::Class& type) {
        constexpr unsigned modifiers = 0x0D3F;
        constexpr unsigned only_static = 0x0008;
        std::vector<classfile::MethodInfo> methods = type.file().methods;
        std::ranges::sort(methods, {}, [](const classfile::MethodInfo& method) {
            return std::tuple(!method.is_class_initialiser(), !method.is_constructor(), method.name, method.descriptor);
        });
        for (const classfile::MethodInfo& method : methods) {
            if (method.access.is_private()) continue;
            text(method.name);
            number(method.is_class_initialiser() ? only_static : method.access.bits & modifiers);
            text(replaced(method.descriptor, '/', '.'));
        }
    }
};

}  // namespace

std::optional<std::uint64_t> serial_version_of(const program::Class& type) {
    const classfile::FieldInfo* declared = type.find_field({"serialVersionUID", "J"});
    if (declared == nullptr || !declared->access.is_static() || !declared->access.is_final())
        return digest_of(ClassDescription(type).bytes);
    if (declared->constant_value == 0) return std::nullopt;
    return type.file().pool.number_bits(declared->constant_value);
}

}  // namespace fika::upgrade
