#include "serial_version.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <tuple>

#include "fika/support/base/strings.hpp"

namespace fika::upgrade {
namespace {

void append_big_endian(std::string& out, std::uint64_t value, unsigned bytes) {
    while (bytes-- > 0) out += static_cast<char>(value >> (8 * bytes));
}

using Sha1 = std::array<std::uint32_t, 5>;

void add_sha1_block(Sha1& state, std::string_view block) {
    std::array<std::uint32_t, 80> words{};
    BigEndianReader reader(block);
    for (std::size_t at = 0; at < words.size(); ++at)
        words[at] =
            at < 16 ? reader.u32() : std::rotl(words[at - 3] ^ words[at - 8] ^ words[at - 14] ^ words[at - 16], 1);
    Sha1 next = state;
    for (std::size_t at = 0; at < words.size(); ++at) {
        const auto [a, b, c, d, e] = next;
        const std::array<std::uint32_t, 4> mixed{((b & c) | (~b & d)) + 0x5A827999U, (b ^ c ^ d) + 0x6ED9EBA1U,
                                                 ((b & c) | (b & d) | (c & d)) + 0x8F1BBCDCU,
                                                 (b ^ c ^ d) + 0xCA62C1D6U};
        next = {std::rotl(a, 5) + mixed[at / 20] + e + words[at], a, std::rotl(b, 30), c, d};
    }
    for (std::size_t at = 0; at < state.size(); ++at) state[at] += next[at];
}

/// The first eight bytes of the SHA-1 (FIPS 180-4), the lowest first.
std::uint64_t digest_of(std::string message) {
    constexpr std::size_t block = 64;
    const std::uint64_t bits = message.size() * std::uint64_t{8};
    message += '\x80';
    message.append((2 * block - 8 - message.size() % block) % block, '\0');
    append_big_endian(message, bits, 8);
    Sha1 state{0x67452301U, 0xEFCDAB89U, 0x98BADCFEU, 0x10325476U, 0xC3D2E1F0U};
    for (std::size_t at = 0; at < message.size(); at += block)
        add_sha1_block(state, std::string_view(message).substr(at, block));
    return __builtin_bswap64(std::uint64_t{state[0]} << 32U | state[1]);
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
