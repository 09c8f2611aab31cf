#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "fika/input/classfile/constant_pool.hpp"

namespace fika::sequence {

/// What a statement yields, named by that statement's position in its sequence.
using Variable = std::uint32_t;

/// A `classfile::MemberRef` that owns its names, so that a sequence can be stored, or run on another build.
struct Member {
    std::string owner;  ///< The class through which a test names it. It may only inherit the member.
    std::string name;
    std::string descriptor;

    Member() = default;
    Member(const classfile::MemberRef& ref) : owner(ref.owner), name(ref.name), descriptor(ref.descriptor) {}
    Member(std::string_view in, std::string_view called, std::string_view typed)
        : owner(in), name(called), descriptor(typed) {}

    [[nodiscard]] classfile::MemberRef ref() const { return {owner, name, descriptor}; }
    bool operator==(const Member&) const = default;
};

/// What one method of a stand-in does.
struct Answer {
    enum class Kind : std::uint8_t {
        returns,           ///< The statement's input at `index`.
        throws,            ///< The statement's input at `index`, which must be unchecked or declared.
        returns_argument,  ///< Its own argument at `index`.
        returns_this,
    };

    std::string name;
    std::string descriptor;
    Kind kind = Kind::returns;
    std::uint32_t index = 0;

    bool operator==(const Answer&) const = default;
};

/// The worker knows these by number: add new ones at the end.
enum class Operation : std::uint8_t {
    literal,         ///< A primitive in `bits`, or a String in `text`.
    null,            ///< Of the class or array in `type`.
    bytes,           ///< A `byte[]` that holds `text`.
    class_literal,   ///< Of the descriptor in `text`.
    array,           ///< Inputs: the elements.
    sized_array,     ///< Input: the length.
    get_element,     ///< Inputs: array, index.
    put_element,     ///< Inputs: array, index, value.
    construct,       ///< Inputs: as the descriptor has them, so the outer object of an inner class comes first.
    call,            ///< Inputs: receiver, arguments.
    call_static,     ///< Inputs: arguments.
    get_field,       ///< Input: object.
    get_static,      ///< Also an enum constant.
    put_field,       ///< Inputs: object, value.
    put_static,      ///< Input: value.
    cast,            ///< Input: a reference.
    stand_in,        ///< Inputs: the arguments of the constructor in `member`, then what `answers` use.
    temporary_file,  ///< Named `text`, in a new folder. Input, if it is to exist: a `byte[]` or an `InputStream`.
    received,  ///< Input: a mock. How often it got the call in `member`, or that call's argument number `bits`, from 1.
    /// Turns on the logger named `text`, of the `LogLibrary` in `bits`. Yields a `StringWriter` with its messages.
    log_capture,
    caught,  ///< What the statement before it must throw. The sequence then goes on.
};

/// One line of a test. Inputs need no casts or boxing: they only have to fit at run time.
struct Statement {
    Operation operation = Operation::null;
    /// The descriptor of what it yields, or `V`. A class narrower than the member's means a cast.
    std::string type;
    /// Optional: `type` with its type arguments, as a signature. The Java text uses it where that compiles.
    std::string generic_type;
    Member member;
    std::vector<Variable> inputs;
    std::uint64_t bits = 0;  ///< An integer, sign-extended, or the bits of a float or double.
    std::string text;        ///< A string is UTF-8 in which lone surrogates may stand, as in a constant pool.
    std::vector<Answer> answers;

    [[nodiscard]] bool yields() const { return type != "V"; }
    /// A literal, null or class literal: it has no effect and no identity.
    [[nodiscard]] bool is_constant() const {
        return operation == Operation::literal || operation == Operation::null || operation == Operation::class_literal;
    }
    /// It calls a method or a constructor.
    [[nodiscard]] bool is_invocation() const {
        return operation >= Operation::construct && operation <= Operation::call_static;
    }
    /// A stand-in that the test makes with Mockito: no constructor runs, and no method has its own code.
    [[nodiscard]] bool is_mock() const { return operation == Operation::stand_in && bits != 0; }
    /// It sets a field that the test cannot see, as a container would.
    [[nodiscard]] bool is_injection() const { return operation == Operation::put_field && bits != 0; }
    bool operator==(const Statement&) const = default;
};

/// Straight-line code, in which a statement uses only what earlier ones yield.
struct Sequence {
    std::vector<Statement> statements;

    Variable add(Statement statement);
    /// Returns the number by which the variables of `other` have moved.
    Variable append(const Sequence& other);

    [[nodiscard]] Variable size() const { return static_cast<Variable>(statements.size()); }
    [[nodiscard]] bool empty() const { return statements.empty(); }
    Statement& operator[](Variable variable) { return statements[variable]; }
    const Statement& operator[](Variable variable) const { return statements[variable]; }
    bool operator==(const Sequence&) const = default;

    /// The first `count` statements.
    [[nodiscard]] Sequence prefix(Variable count) const;
    /// The statements that `kept` marks, less those that need one that it does not.
    [[nodiscard]] Sequence filtered(std::vector<bool> kept) const;
    /// With `piece` before the statement at `position`. The variables of `piece` move by `position`.
    [[nodiscard]] Sequence with_inserted(Variable position, const Sequence& piece) const;
    /// For each variable, how many inputs name it.
    [[nodiscard]] std::vector<unsigned> use_counts() const;
    /// For tables in memory only.
    [[nodiscard]] std::uint64_t hash() const;
};

/// What a statement yielded in a run, as far as a literal can say it.
struct Value {
    enum class Kind : std::uint8_t { none, null, primitive, string, enum_constant, object };

    Kind kind = Kind::none;
    /// The descriptor of its class at run time. For a primitive, boxed or not: `I`, `Z` and so on.
    std::string type;
    std::uint64_t bits = 0;  ///< As in a statement.
    std::string text;        ///< A string, or the name of an enum constant.

    bool operator==(const Value&) const = default;
};

}  // namespace fika::sequence
