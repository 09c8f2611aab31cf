#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace fika::sequence {

/// A type as Java source has it.
struct Type {
    enum class Kind : std::uint8_t { primitive, class_, array, variable, any, extends, super };

    Kind kind = Kind::primitive;
    std::string name = "V";       ///< `I`, `java/util/List` or `T`.
    std::vector<Type> arguments;  ///< Of a class. Else an array's element, or a wildcard's bound.

    static Type of_class(std::string_view name, std::vector<Type> arguments = {}) {
        return {Kind::class_, std::string(name), std::move(arguments)};
    }

    [[nodiscard]] bool is_class() const { return kind == Kind::class_; }
    [[nodiscard]] bool is_wildcard() const { return kind >= Kind::any; }
    [[nodiscard]] bool has_variables() const;
    /// Its descriptor. A variable becomes `Object`, so substitute first.
    [[nodiscard]] std::string erasure() const;
    [[nodiscard]] std::string signature() const;
    bool operator==(const Type&) const = default;
};

struct TypeParameter {
    std::string name;
    std::vector<Type> bounds;  ///< Never empty.
};

struct MethodSignature {
    std::vector<TypeParameter> type_parameters;
    std::vector<Type> parameters;
    Type result;
};

struct ClassSignature {
    std::vector<TypeParameter> type_parameters;
    std::vector<Type> supertypes;
};

/// These read a signature or a descriptor (JVMS 4.7.9.1), and throw FormatError. `Outer<T>.Inner` is read as raw.
Type parse_type(std::string_view signature);
MethodSignature parse_method_signature(std::string_view signature);
ClassSignature parse_class_signature(std::string_view signature);

/// What type variables stand for.
using Bindings = std::vector<std::pair<std::string, Type>>;

/// Binds the parameters of a class to the arguments that `type` gives it.
Bindings bindings_of(const std::vector<TypeParameter>& parameters, const Type& type);
const Type* find_binding(const Bindings& bindings, std::string_view variable);
Type substitute(const Type& type, const Bindings& bindings);

/// Binds the variables of `pattern` that are still free to what stands in their places in `actual`.
void match(const Type& pattern, const Type& actual, Bindings& bindings);

/// Binds each parameter that is still free to the erasure of its bound.
void bind_to_bounds(const std::vector<TypeParameter>& parameters, Bindings& bindings);

/// A type that can be instantiated: `List<Number>` for `List<? extends Number>`.
Type without_wildcards(Type type);

}  // namespace fika::sequence
