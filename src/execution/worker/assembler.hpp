#pragma once

#include <map>
#include <string>

#include "fika/execution/worker/wire.hpp"
#include "fika/input/classfile/class_file.hpp"
#include "fika/input/classfile/descriptor.hpp"

namespace fika::worker {

/// Constants to append to a class's pool. Those that it has keep their indexes, so its bytes need no renumbering.
class NewConstants {
public:
    explicit NewConstants(const classfile::ConstantPool& pool) : count_(pool.size()) {}

    std::uint16_t utf8(std::string_view text);
    std::uint16_t integer(std::uint32_t value);
    std::uint16_t class_name(std::string_view name);
    std::uint16_t method(const classfile::MemberRef& ref, bool of_interface = false);
    std::uint16_t static_handle(std::uint16_t method_index);
    std::uint16_t invoke_dynamic(const classfile::DynamicRef& ref);

    /// Of the whole pool. Past 65,535, the indexes that were handed out are worthless.
    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] const std::string& bytes() const { return bytes_; }

private:
    std::uint16_t name_and_type(std::string_view name, std::string_view descriptor);
    std::uint16_t add(classfile::Tag tag, const Writer& content);

    std::size_t count_;
    std::string bytes_;
    std::map<std::string, std::uint16_t> indexes_;
};

/// Appends instructions to a piece of code that has no jumps.
class Assembler {
public:
    Assembler(Writer& code, NewConstants& constants) : code_(code), constants_(constants) {}

    Assembler& op(classfile::Opcode opcode);
    Assembler& op(classfile::Opcode opcode, std::uint16_t operand);
    Assembler& push(std::int32_t value);
    Assembler& push_class(std::string_view name);
    Assembler& load(classfile::Type type, unsigned slot);
    Assembler& store(classfile::Type type, unsigned slot);
    Assembler& return_value(classfile::Type type);
    Assembler& call_static(const classfile::MemberRef& method);

private:
    Assembler& local(classfile::Opcode opcode, unsigned slot);

    Writer& code_;
    NewConstants& constants_;
};

}  // namespace fika::worker
