#pragma once

#include <compare>
#include <set>
#include <string>
#include <vector>

#include "fika/input/classfile/class_file.hpp"

namespace fika::reduce {

/// The binary interface of a file's classes: all that the compiler can see of them from other files.
class Abi {
public:
    struct Item {
        enum class Kind : std::uint8_t { type, constant, member };

        Kind kind = Kind::member;
        std::string owner;
        std::string name;        ///< As source spells it, so a constructor has the name of its class.
        std::string descriptor;  ///< Of a type, its binary name.
        std::string details;     ///< Flags, generic types, exceptions, supertypes, or a constant's value.

        auto operator<=>(const Item&) const = default;
    };

    struct Change {
        std::vector<Item> items;  ///< That one side has and the other lacks.
        /// A type that both sides have differs in its header, which can matter to code that never names it.
        bool is_sweeping = false;
    };

    void add(const classfile::ClassFile& file);

    [[nodiscard]] Change change_to(const Abi& other) const;

private:
    std::set<Item> items_;
};

}  // namespace fika::reduce
