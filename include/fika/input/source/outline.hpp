#pragma once

#include <cstdint>
#include <forward_list>
#include <string>
#include <string_view>
#include <vector>

#include "fika/input/classfile/line_table.hpp"
#include "fika/input/source/focus.hpp"
#include "fika/support/base/id.hpp"

namespace fika::source {

using classfile::Line;
using TypeId = Id<struct TypeTag>;
using MemberId = Id<struct MemberTag>;

struct Lines {
    Line first = 0;
    Line last = 0;

    [[nodiscard]] bool holds(Line line) const { return line >= first && line <= last; }
    [[nodiscard]] bool holds(Lines other) const { return holds(other.first) && holds(other.last); }
};

/// What source and bytecode can agree on about a use of a member, when types are not resolved.
struct Name {
    enum class Kind : std::uint8_t { method, constructor, field };

    Kind kind = Kind::method;
    std::string_view text;  ///< For a constructor, the simple name of its class.

    auto operator<=>(const Name&) const = default;
};

/// A place in code that may use a member.
struct Mention {
    Name name;
    std::uint32_t end = 0;  ///< An offset in the file. Calls run in the order in which they end.
    Line line = 0;          ///< Where a reader sees it.
    Lines reach;            ///< Where a compiler may put it.
    MemberId member;
    bool implicit = false;  ///< A for-each's `iterator()`, a resource's `close()`, or `super()`.

    bool operator<(const Mention& other) const { return name != other.name ? name < other.name : end < other.end; }
};

/// A parameter's type, erased: a type variable is replaced by its bound.
struct Parameter {
    std::string type;  ///< As qualified as it is written: `int`, `Entry`, `java.util.Map.Entry`.
    std::size_t dimensions = 0;
};

struct Member {
    enum class Kind : std::uint8_t { method, constructor, field, enum_constant, initialiser };

    Kind kind = Kind::method;
    std::string_view name;        ///< Of a method, or `<init>`.
    std::string_view text;        ///< From the first annotation or modifier to the end.
    std::string_view documented;  ///< The same, from its documentation comment.
    Lines lines;                  ///< Of `text`.
    Line name_line = 0;
    std::vector<Parameter> parameters;
    std::vector<Mention> mentions;  ///< Sorted. Not those in classes that it holds.
    std::uint32_t conditions = 0;   ///< In all its text.
    bool is_static = false;
    /// Its code may make calls that `mentions` lacks: it has a record pattern, or syntax that the grammar rejects.
    bool hides_calls = false;
};

struct Type {
    enum class Kind : std::uint8_t { member, local, anonymous };

    Kind kind = Kind::member;
    std::string_view name;  ///< For an anonymous class, that of its supertype.
    std::string_view text;
    std::string_view record_header;  ///< `public record Tag(String name)`, if it is a record.
    Lines lines;
    MemberId holder;  ///< The member whose code declares it.

    std::vector<TypeId> types;               ///< Those declared directly in it or its code, by name and then position.
    std::vector<MemberId> methods;           ///< With constructors, by name and then position.
    std::vector<MemberId> initialisers;      ///< Fields, enum constants and blocks, by position.
    std::vector<Mention> static_mentions;    ///< Of all static `initialisers`, sorted.
    std::vector<Mention> instance_mentions;  ///< Of the others.
};

/// What is kept of a syntax tree, which takes 13 times the memory of its text. Views point into that text.
struct Outline {
    /// Stands for the file: it holds the top-level classes, and the methods of a class that is not declared.
    static constexpr TypeId file{0};

    IdVector<TypeId, Type> types;
    IdVector<MemberId, Member> members;
    std::forward_list<std::string> spellings;  ///< The names that the text writes with Unicode escapes.
    bool has_errors = false;  ///< The grammar rejects some of a Kotlin file, so members may be lacking.
};

/// Accepts any text, and gives what can be recognised in it.
Outline parse_outline(std::string_view text, const Focus& focus);

}  // namespace fika::source
