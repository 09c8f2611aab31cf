#pragma once

#include "fika/synthesis/sequence/statements.hpp"
#include "resolver.hpp"

namespace fika::symbolic {

/// A statement of a recipe that an input takes the place of.
struct Hole {
    sequence::Variable at;
    std::string name;  ///< What follows the name of the recipe's own input, like `.weight`.
    sequence::Type type;
    bool is_required = false;  ///< It cannot be null.
    Term start;
    bool is_narrowed = false;  ///< `type` has `T` for a `? super T`, so it leaves out some values.
};

/// Statements that a test can write, to make an object, to change one or to call the method under test. The executor
/// runs the same statements, so every object that it reasons about can be built.
struct Recipe {
    sequence::Sequence code;  ///< Empty for a string or an array, which needs none.
    std::vector<Hole> holes;  ///< In the order of the code.
    sequence::Variable result = 0;
    std::string type;  ///< The descriptor of what it makes.
    std::string text;  ///< How a condition says that, like `new Node(..)`.
    const Routine* routine = nullptr;

    sequence::Variable add_hole(std::string name, sequence::Type of);
    void add_receiver(std::string name, const program::Method& method);
    /// One for each parameter, named after `prefix`.
    std::vector<sequence::Variable> add_parameters(const program::Method& method, const sequence::Bindings& bindings,
                                                   std::string_view prefix);

    /// Appends the code to `to`, with these variables for the holes. Returns the variable of the result.
    sequence::Variable write(sequence::Sequence& to, std::span<const sequence::Variable> arguments) const;
};

/// Whether `compile` knows all its statements.
bool can_compile(const sequence::Sequence& code);

/// A routine that takes the holes and returns the result. If `is_exact`, its last call does not dispatch.
Routine compile(const Recipe& recipe, const sequence::Types& types, bool is_exact = false);

/// From the debug information, or else like `arg0`.
std::vector<std::string> parameter_names(const program::Method& method);

}  // namespace fika::symbolic
