#pragma once

#include <span>

#include "fika/synthesis/construction/examples.hpp"

namespace fika::construction {

/// Writes down what a test does as statements. It hands out symbols for the values that the test works with, and
/// makes a statement for one only when something uses it.
class Transcript {
public:
    using Symbol = std::uint32_t;
    static constexpr Symbol unknown = 0;

    Transcript(const sequence::Types& types, std::string_view package);

    Symbol constant(sequence::Statement statement);
    /// Of an object whose constructor is still to be called.
    Symbol blank() { return add({}); }
    Symbol array(const std::string& type, Symbol length);
    void store(Symbol array, Symbol index, Symbol value);
    /// A string, if the symbol is a constant that can be part of one.
    [[nodiscard]] std::optional<std::string> text_of(Symbol symbol) const;

    /// `inputs` start with the receiver, which for a constructor is its blank. Unknown if a scenario cannot do it.
    Symbol perform(sequence::Operation operation, const classfile::MemberRef& member, std::span<const Symbol> inputs);

    /// A class of the project, to load resources through in place of a test class.
    Symbol neighbour();

    [[nodiscard]] bool is_full() const;
    Example finish() &&;

private:
    struct Meaning {
        std::optional<sequence::Variable> variable;
        std::optional<sequence::Statement> unwritten;  ///< A constant, or an array without its inputs.
        std::vector<Symbol> elements;
    };

    Symbol add(Meaning meaning);
    [[nodiscard]] bool is_known(Symbol symbol) const;
    [[nodiscard]] std::optional<std::int64_t> integer_of(Symbol symbol) const;
    sequence::Variable variable(Symbol symbol, std::string_view type);
    sequence::Variable write_array(Symbol symbol);

    const sequence::Types& types_;
    std::vector<Meaning> meanings_;
    Example example_;
};

}  // namespace fika::construction
