#pragma once

#include <compare>
#include <cstdint>
#include <forward_list>
#include <string>
#include <string_view>
#include <vector>

#include "fika/support/base/byte_reader.hpp"

namespace fika::classfile {

enum class Tag : std::uint8_t {
    unusable = 0,
    utf8 = 1,
    integer = 3,
    float_ = 4,
    long_ = 5,
    double_ = 6,
    class_ = 7,
    string = 8,
    field = 9,
    method = 10,
    interface_method = 11,
    name_and_type = 12,
    method_handle = 15,
    method_type = 16,
    dynamic = 17,
    invoke_dynamic = 18,
    module = 19,
    package = 20,
};

/// A field or method as code names it. Which definition it means is for `program` to resolve.
struct MemberRef {
    std::string_view owner;
    std::string_view name;
    std::string_view descriptor;

    auto operator<=>(const MemberRef&) const = default;
};

enum class HandleKind : std::uint8_t {
    get_field = 1,
    get_static,
    put_field,
    put_static,
    invoke_virtual,
    invoke_static,
    invoke_special,
    new_invoke_special,
    invoke_interface,
};

struct MethodHandle {
    HandleKind kind;
    std::uint16_t member;  ///< A pool index.
};

/// The operand of `invokedynamic`, or a dynamic constant.
struct DynamicRef {
    std::uint16_t bootstrap;  ///< An index into the class's bootstrap methods.
    std::string_view name;
    std::string_view descriptor;
};

/// Modified UTF-8 writes NUL in two bytes, and a character past U+FFFF as two surrogates of three.
std::string to_standard_utf8(std::string_view text);

/// Views into a class's bytes. Every accessor throws FormatError for an index out of range or of another kind.
class ConstantPool {
public:
    ConstantPool() = default;
    explicit ConstantPool(BigEndianReader& reader);
    // No copies: their entries would point into this pool's converted strings.
    ConstantPool(ConstantPool&&) = default;
    ConstantPool& operator=(ConstantPool&&) = default;

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] Tag tag(std::uint16_t index) const { return index < size() ? entries_[index].tag : Tag::unusable; }

    /// In standard UTF-8, not the class file's modified form. A lone surrogate, which UTF-8 lacks, stays as it is.
    [[nodiscard]] std::string_view utf8(std::uint16_t index) const { return bytes_of(index, Tag::utf8); }
    [[nodiscard]] std::string_view class_name(std::uint16_t index) const;
    [[nodiscard]] std::string_view string(std::uint16_t index) const { return text_of(index, Tag::string); }
    [[nodiscard]] std::string_view method_type(std::uint16_t index) const { return text_of(index, Tag::method_type); }

    /// The bits of an int, float, long or double.
    [[nodiscard]] std::uint64_t number_bits(std::uint16_t index) const;

    [[nodiscard]] MemberRef member(std::uint16_t index) const;
    /// The owner is left empty.
    [[nodiscard]] MemberRef name_and_type(std::uint16_t index) const;
    [[nodiscard]] MethodHandle method_handle(std::uint16_t index) const;
    [[nodiscard]] DynamicRef dynamic(std::uint16_t index) const;

private:
    struct Entry {
        const char* data = nullptr;
        std::uint32_t size = 0;
        Tag tag = Tag::unusable;
    };

    [[noreturn]] static void throw_bad_index(std::uint16_t index);

    [[nodiscard]] std::string_view bytes_of(std::uint16_t index, Tag expected) const {
        if (tag(index) != expected) [[unlikely]] {
            throw_bad_index(index);
        }
        return {entries_[index].data, entries_[index].size};
    }

    [[nodiscard]] std::string_view text_of(std::uint16_t index, Tag expected) const {
        return utf8(BigEndianReader(bytes_of(index, expected)).u16());
    }

    std::vector<Entry> entries_;
    std::forward_list<std::string> converted_;
};

}  // namespace fika::classfile
