#include "assembler.hpp"

namespace fika::worker {
namespace {

using classfile::Opcode;
using classfile::Tag;

/// Undoes `classfile::to_standard_utf8`.
std::string to_modified_utf8(std::string_view text) {
    std::string modified;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto bits = [&](std::size_t next, unsigned mask) {
            return static_cast<unsigned>(text[at + next]) & mask;
        };
        if (text[at] == '\0') {
            modified += "\xC0\x80";
        } else if (bits(0, 0xF8) == 0xF0 && at + 3 < text.size()) {
            const unsigned beyond =
                (bits(0, 7) << 18U | bits(1, 0x3F) << 12U | bits(2, 0x3F) << 6U | bits(3, 0x3F)) - 0x10000;
            for (const unsigned half : {0xD800 + (beyond >> 10U), 0xDC00 + (beyond & 0x3FFU)}) {
                modified += {'\xED', static_cast<char>(0x80U | (half >> 6U & 0x3FU)),
                             static_cast<char>(0x80U | (half & 0x3FU))};
            }
            at += 3;
        } else {
            modified += text[at];
        }
    }
    return modified;
}

/// Loads, stores and returns each come in the order int, long, float, double, reference.
Opcode typed(Opcode for_int, classfile::Type type) {
    const std::size_t wider = std::string_view("JFD").find(type.descriptor[0]);
    const std::size_t position = type.is_reference() ? 4 : wider == std::string_view::npos ? 0 : wider + 1;
    return static_cast<Opcode>(static_cast<std::size_t>(for_int) + position);
}

}  // namespace

std::uint16_t NewConstants::utf8(std::string_view text) {
    const std::string encoded = to_modified_utf8(text);
    return add(Tag::utf8, Writer().u16(static_cast<std::uint16_t>(encoded.size())).raw(encoded));
}

std::uint16_t NewConstants::integer(std::uint32_t value) { return add(Tag::integer, Writer().u32(value)); }

std::uint16_t NewConstants::class_name(std::string_view name) { return add(Tag::class_, Writer().u16(utf8(name))); }

std::uint16_t NewConstants::method(const classfile::MemberRef& ref, bool of_interface) {
    return add(of_interface ? Tag::interface_method : Tag::method,
               Writer().u16(class_name(ref.owner)).u16(name_and_type(ref.name, ref.descriptor)));
}

std::uint16_t NewConstants::static_handle(std::uint16_t method_index) {
    const auto kind = static_cast<std::uint8_t>(classfile::HandleKind::invoke_static);
    return add(Tag::method_handle, Writer().u8(kind).u16(method_index));
}

std::uint16_t NewConstants::invoke_dynamic(const classfile::DynamicRef& ref) {
    return add(Tag::invoke_dynamic, Writer().u16(ref.bootstrap).u16(name_and_type(ref.name, ref.descriptor)));
}

std::uint16_t NewConstants::name_and_type(std::string_view name, std::string_view descriptor) {
    return add(Tag::name_and_type, Writer().u16(utf8(name)).u16(utf8(descriptor)));
}

std::uint16_t NewConstants::add(Tag tag, const Writer& content) {
    const auto [entry, added] =
        indexes_.try_emplace(static_cast<char>(tag) + content.bytes(), static_cast<std::uint16_t>(count_));
    if (added) {
        bytes_ += entry->first;
        ++count_;
    }
    return entry->second;
}

Assembler& Assembler::op(Opcode opcode) {
    code_.u8(static_cast<std::uint8_t>(opcode));
    return *this;
}

Assembler& Assembler::op(Opcode opcode, std::uint16_t operand) {
    op(opcode).code_.u16(operand);
    return *this;
}

Assembler& Assembler::push(std::int32_t value) {
    if (value >= -1 && value <= 5) return op(static_cast<Opcode>(static_cast<int>(Opcode::iconst_0) + value));
    if (value >= INT16_MIN && value <= INT16_MAX) return op(Opcode::sipush, static_cast<std::uint16_t>(value));
    return op(Opcode::ldc_w, constants_.integer(static_cast<std::uint32_t>(value)));
}

Assembler& Assembler::push_class(std::string_view name) { return op(Opcode::ldc_w, constants_.class_name(name)); }

Assembler& Assembler::load(classfile::Type type, unsigned slot) { return local(typed(Opcode::iload, type), slot); }

Assembler& Assembler::store(classfile::Type type, unsigned slot) { return local(typed(Opcode::istore, type), slot); }

Assembler& Assembler::return_value(classfile::Type type) {
    return op(type.slots() == 0 ? Opcode::return_ : typed(Opcode::ireturn, type));
}

Assembler& Assembler::call_static(const classfile::MemberRef& method) {
    return op(Opcode::invokestatic, constants_.method(method));
}

Assembler& Assembler::local(Opcode opcode, unsigned slot) {
    if (slot > UINT8_MAX) return op(Opcode::wide).op(opcode, static_cast<std::uint16_t>(slot));
    op(opcode).code_.u8(static_cast<std::uint8_t>(slot));
    return *this;
}

}  // namespace fika::worker
