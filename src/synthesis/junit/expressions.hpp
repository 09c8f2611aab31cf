#pragma once

#include "names.hpp"

namespace fika::junit {

struct Expression {
    std::string text;
    sequence::Type type;  ///< As javac sees it.
    bool is_null = false;
    /// A dot may follow it, and a cast may precede it.
    bool primary = true;
    /// Its type depends on where it stands, or is narrower than `type`. So it needs a variable.
    bool context_bound = false;

    struct Elements {
        std::string list;
        std::size_t count = 0;
    };
    /// Of a new array that could be written as variable arguments.
    std::optional<Elements> elements;

    /// In parentheses, if it needs them.
    [[nodiscard]] std::string operand() const { return primary ? text : '(' + text + ')'; }
};

using Expressions = std::vector<Expression>;

/// `a, b, c`.
std::string comma_list(const Expressions& expressions);

/// Writes expressions that compile, and that call just the member asked for, with as few casts as that takes.
/// Where type arguments do not work out, it falls back on raw types, which is what the JVM sees anyway.
class Typing {
public:
    Typing(const sequence::Types& types, std::string_view package, Imports& imports)
        : types_(types), package_(package), imports_(imports) {}

    [[nodiscard]] const sequence::Types& types() const { return types_; }
    [[nodiscard]] Imports& imports() const { return imports_; }
    [[nodiscard]] std::string_view package() const { return package_; }
    /// How many it has written.
    [[nodiscard]] std::size_t casts() const { return casts_; }

    /// The type for a variable that holds a `descriptor`: `wish`, if that fits and can be written.
    [[nodiscard]] sequence::Type declarable(std::string_view descriptor, const sequence::Type& wish = {}) const;

    [[nodiscard]] Expression cast(const Expression& value, const sequence::Type& to) const;
    /// With a cast, unless it can be assigned to `to` as it is.
    [[nodiscard]] Expression assignable(const Expression& value, const sequence::Type& to) const;

    [[nodiscard]] Expression call(const sequence::Member& member, Expression receiver, Expressions arguments,
                                  const sequence::Type& wish) const;
    [[nodiscard]] Expression call_static(const sequence::Member& member, Expressions arguments,
                                         const sequence::Type& wish) const;
    [[nodiscard]] Expression construct(const sequence::Member& member, Expressions arguments,
                                       const sequence::Type& wish) const;
    /// Adds casts for a constructor of `type`, and returns that type, or its raw form if the arguments fit no other.
    sequence::Type fit_constructor(const sequence::Type& type, const program::Method& constructor,
                                   Expressions& arguments) const;

    /// Whether `value` can be assigned to `to`. `unchecked` is set if that takes an unchecked conversion.
    bool accepts(const sequence::Type& to, const Expression& value, bool& unchecked) const;

private:
    [[nodiscard]] bool is_writable(const sequence::Type& type) const;
    [[nodiscard]] const program::Method& method_of(const sequence::Member& member) const;
    [[nodiscard]] bool has_rival(const sequence::Type& owner, const program::Method& method,
                                 const Expressions& arguments) const;
    [[nodiscard]] std::string argument_list(const sequence::Type& owner, const program::Method& method,
                                            Expressions arguments) const;
    void select_overload(const sequence::Type& owner, const program::Method& method, Expressions& arguments) const;
    [[nodiscard]] std::optional<sequence::Type> infer(const sequence::MethodSignature& signature,
                                                      const Expressions& arguments, const sequence::Type& wish) const;
    void erase(const sequence::MethodSignature& signature, const program::Method& method, Expressions& arguments) const;
    [[nodiscard]] Expression invocation(const std::string& target, const sequence::Type& owner,
                                        const program::Method& method, Expressions arguments,
                                        const sequence::Type& wish) const;

    const sequence::Types& types_;
    std::string_view package_;
    Imports& imports_;
    mutable std::size_t casts_ = 0;
};

}  // namespace fika::junit
