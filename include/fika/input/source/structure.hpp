#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "fika/input/source/outline.hpp"

namespace fika::source {

using PartId = Id<struct PartTag>;

/// One of the bodies of a statement or member.
struct Arm {
    enum class Kind : std::uint8_t { body, then, else_if, otherwise, handler, switch_case };

    Kind kind = Kind::body;
    Lines inner;   ///< What lies between its braces. It is empty if `last` is before `first`.
    Lines clause;  ///< Of an `else`, `catch` or `finally`: the lines without which the statement lacks it.
    bool ends_in_exit = false;
};

/// An element of one of Java's lists, so that the rest still parses without it.
struct Part {
    enum class Kind : std::uint8_t {
        import,
        type,
        method,  ///< Or a constructor.
        field,   ///< Or an enum constant.
        variable,
        constructor_call,  ///< `this(...)` or `super(...)`.
        exit,              ///< `return` or `throw`.
        selection,         ///< `if`, `switch`, `try`, for-each or a block, which does little but run its arms.
        hint,              ///< An annotation that is meant for the compiler, like `@Override`.
        element,           ///< Of an array initialiser. No flaw can come of removing it with its comma.
        other,
    };

    Kind kind = Kind::other;
    PartId parent;
    Lines lines;
    Lines rest;                           ///< Of the statements that follow it in its block. Empty if there are none.
    std::vector<std::string_view> names;  ///< That it declares. A constructor has the name of its class.
    std::vector<Arm> arms;
    std::uint32_t names_used = 0;  ///< Of an exit.
    bool owns_lines = false;       ///< No other code is on them.
    bool has_effects = false;      ///< Of a variable: its value calls or assigns something.
    bool returns_value = false;    ///< Of a method.
};

struct Structure {
    IdVector<PartId, Part> parts;  ///< In the order of their starts, so a parent comes first.
    /// The lines that can all go without changing a token: blank ones, and those of comments. Sorted.
    std::vector<Line> filler;
    Line package = 0;
};

/// Accepts any text, and gives what can be recognised in it. Views point into the text.
Structure parse_structure(std::string_view text);

/// Every name and keyword outside comments and literals, sorted, each once.
std::vector<std::string_view> words_in(std::string_view text);

}  // namespace fika::source
