#include "fika/input/classfile/constant_pool.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/support/base/error.hpp"
#include "fika/support/base/text.hpp"

namespace fika::classfile {
namespace {

std::size_t size_of(Tag tag) {
    switch (tag) {
        case Tag::class_:
        case Tag::string:
        case Tag::method_type:
        case Tag::module:
        case Tag::package: return 2;
        case Tag::method_handle: return 3;
        case Tag::integer:
        case Tag::float_:
        case Tag::field:
        case Tag::method:
        case Tag::interface_method:
        case Tag::name_and_type:
        case Tag::dynamic:
        case Tag::invoke_dynamic: return 4;
        case Tag::long_:
        case Tag::double_: return 8;
        default: throw FormatError(fmt::format("its constant pool has the unknown tag {}", static_cast<int>(tag)));
    }
}

bool is_ascii(std::string_view text) {
    const auto word = [&](std::size_t at) { return load<std::uint64_t, std::endian::native>(text.data() + at); };
    std::uint64_t bits = 0;
    if (text.size() < 8) {
        for (const char c : text) bits |= static_cast<unsigned char>(c);
    } else {
        for (std::size_t at = 0; at + 8 < text.size(); at += 8) bits |= word(at);
        bits |= word(text.size() - 8);
    }
    return (bits & 0x8080808080808080U) == 0;
}

}  // namespace

std::string to_standard_utf8(std::string_view text) {
    const auto surrogate = [&](std::size_t at, unsigned half) -> int {
        const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[at + i]); };
        if (at + 3 > text.size() || byte(0) != 0xED || (byte(1) & 0xF0U) != half) return -1;
        return static_cast<int>((byte(1) & 0x0FU) << 6U | (byte(2) & 0x3FU));
    };
    std::string standard;
    while (!text.empty()) {
        const int high = surrogate(0, 0xA0);
        const int low = surrogate(3, 0xB0);
        if (high >= 0 && low >= 0) {
            append_utf8(standard, static_cast<char32_t>(0x10000 + high * 1024 + low));
            text.remove_prefix(6);
        } else {
            const bool nul = text.starts_with("\xC0\x80");
            standard += nul ? '\0' : text[0];
            text.remove_prefix(nul ? 2 : 1);
        }
    }
    return standard;
}

ConstantPool::ConstantPool(BigEndianReader& reader) : entries_(reader.u16()) {
    for (std::size_t index = 1; index < entries_.size(); ++index) {
        const Tag tag{reader.u8()};
        std::string_view bytes = reader.bytes(tag == Tag::utf8 ? reader.u16() : size_of(tag));
        if (tag == Tag::utf8 && !is_ascii(bytes) && !is_utf8(bytes)) {
            bytes = converted_.emplace_front(to_standard_utf8(bytes));
        }
        entries_[index] = {bytes.data(), static_cast<std::uint32_t>(bytes.size()), tag};
        if (tag == Tag::long_ || tag == Tag::double_) ++index;
    }
}

void ConstantPool::throw_bad_index(std::uint16_t index) {
    throw FormatError(fmt::format("constant {} is missing or of the wrong kind", index));
}

std::string_view ConstantPool::class_name(std::uint16_t index) const {
    // A module descriptor names modules and packages in the same way.
    const bool is_of_module = tag(index) == Tag::module || tag(index) == Tag::package;
    const std::string_view name = text_of(index, is_of_module ? tag(index) : Tag::class_);
    if (name.empty()) throw FormatError("a class has no name");
    return name;
}

std::uint64_t ConstantPool::number_bits(std::uint16_t index) const {
    const Tag kind = tag(index);
    if (kind < Tag::integer || kind > Tag::double_) throw_bad_index(index);
    BigEndianReader reader(bytes_of(index, kind));
    return kind == Tag::long_ || kind == Tag::double_ ? reader.u64() : reader.u32();
}

MemberRef ConstantPool::member(std::uint16_t index) const {
    BigEndianReader reader(bytes_of(index, std::clamp(tag(index), Tag::field, Tag::interface_method)));
    const std::string_view owner = class_name(reader.u16());
    const MemberRef member = name_and_type(reader.u16());
    return {owner, member.name, member.descriptor};
}

MemberRef ConstantPool::name_and_type(std::uint16_t index) const {
    BigEndianReader reader(bytes_of(index, Tag::name_and_type));
    return {{}, utf8(reader.u16()), utf8(reader.u16())};
}

MethodHandle ConstantPool::method_handle(std::uint16_t index) const {
    BigEndianReader reader(bytes_of(index, Tag::method_handle));
    const MethodHandle handle{HandleKind{reader.u8()}, reader.u16()};
    if (handle.kind < HandleKind::get_field || handle.kind > HandleKind::invoke_interface) throw_bad_index(index);
    return handle;
}

DynamicRef ConstantPool::dynamic(std::uint16_t index) const {
    BigEndianReader reader(bytes_of(index, std::clamp(tag(index), Tag::dynamic, Tag::invoke_dynamic)));
    const std::uint16_t bootstrap = reader.u16();
    const MemberRef member = name_and_type(reader.u16());
    return {bootstrap, member.name, member.descriptor};
}

}  // namespace fika::classfile
