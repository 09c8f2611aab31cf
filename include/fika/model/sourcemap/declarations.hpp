#pragma once

#include <vector>

#include "fika/input/source/outline.hpp"
#include "fika/model/program/program.hpp"

namespace fika::source {

/// Adds the method and its overloads to `focus`, with what it takes to find its class.
void focus_on(Focus& focus, const program::Program& program, const program::Method& method, Detail detail);

/// Where the source declares a method of the bytecode.
struct Declaration {
    TypeId type;      ///< None if the file lacks its class.
    MemberId member;  ///< None also for `<clinit>`, and for what is implicit or generated.
    /// False if the method's line table points elsewhere: the file was edited after it was compiled.
    bool lines_fit = true;
    /// The language gives it to the class: a default constructor, an enum's `values()`, a record's accessors.
    bool is_implicit = false;
};

/// Matches the classes and methods of a program to those of one file.
class Declarations {
public:
    Declarations(const program::Program& program, const Outline& outline) : program_(program), outline_(outline) {}

    /// None unless the choice is clear.
    TypeId find(const program::Class& type);
    /// The method must be in the outline's focus.
    Declaration find(const program::Method& method);

private:
    TypeId find_uncached(const program::Class& type);
    TypeId find_in_kotlin(const program::Class& type);
    [[nodiscard]] std::vector<TypeId> best_fits(const program::Class& type, TypeId outer) const;
    [[nodiscard]] TypeId choose_by_number(const program::Class& type, TypeId outer,
                                          const std::vector<TypeId>& fits) const;

    const program::Program& program_;
    const Outline& outline_;
    HashMap<const program::Class*, TypeId> types_;
};

}  // namespace fika::source
