#include "expressions.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/synthesis/sequence/statements.hpp"

namespace fika::junit {

using sequence::Type;

std::string comma_list(const Expressions& expressions) {
    std::string text;
    for (const Expression& expression : expressions) text.append(text.empty() ? "" : ", ").append(expression.text);
    return text;
}

bool Typing::is_writable(const Type& type) const {
    if (type.kind == Type::Kind::variable) return false;
    if (!std::ranges::all_of(type.arguments, [&](const Type& argument) { return is_writable(argument); })) return false;
    if (!type.is_class()) return true;
    if (!types_.is_accessible(type.erasure(), package_)) return false;
    if (type.arguments.empty()) return true;

    const program::Class& found = *types_.program().find(type.name);
    const std::vector<sequence::TypeParameter> parameters = sequence::Types::signature(found).type_parameters;
    if (parameters.size() != type.arguments.size() || !sequence::Types::outer_instance(found).empty()) return false;
    const sequence::Bindings bindings = bindings_of(parameters, type);
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        const Type& argument = type.arguments[at];
        if (argument.kind == Type::Kind::any) continue;
        if (argument.kind == Type::Kind::primitive) return false;
        for (const Type& bound : parameters[at].bounds) {
            const Type& actual = argument.is_wildcard() ? argument.arguments[0] : argument;
            if (!types_.is_subtype(actual, substitute(bound, bindings))) return false;
        }
    }
    return true;
}

Type Typing::declarable(std::string_view descriptor, const Type& wish) const {
    if (wish.erasure() == descriptor && is_writable(wish)) return wish;
    return sequence::parse_type(types_.accessible_supertype(descriptor, package_));
}

Expression Typing::cast(const Expression& value, const Type& to) const {
    const std::string from = value.type.erasure();
    const std::string goal = to.erasure();
    if (sequence::is_primitive(goal) && !sequence::is_primitive(sequence::unboxed(from))) {
        return cast(cast(value, sequence::parse_type(sequence::boxed(goal))), to);
    }
    // javac refuses a cast that it can tell must fail, and type arguments that are wrong can make it think so.
    const bool upwards = to.arguments.empty() ? types_.converts(from, goal) : types_.is_subtype(value.type, to);
    const bool downwards = types_.is_subtype(goal, from) && (value.type.arguments.empty() || types_.is_raw(to));
    const bool direct = value.is_null || sequence::is_primitive(goal) || upwards || downwards;
    const std::string detour = direct ? "" : fmt::format("({}) ", imports_.class_name("java/lang/Object"));
    casts_ += direct ? 1 : 2;
    const std::string operand = value.text.starts_with('-') ? value.operand() : value.text;
    return {.text = fmt::format("({}) {}{}", imports_.type_name(to), detour, operand), .type = to, .primary = false};
}

bool Typing::accepts(const Type& to, const Expression& value, bool& unchecked) const {
    if (value.is_null) return to.kind != Type::Kind::primitive;
    if (to.kind == Type::Kind::primitive) return types_.converts(value.type.erasure(), to.name);
    Type from =
        value.type.kind == Type::Kind::primitive ? sequence::parse_type(sequence::boxed(value.type.name)) : value.type;
    if (types_.is_subtype(from, to)) return true;

    const Type* element = &to;
    while (element->kind == Type::Kind::array && from.kind == Type::Kind::array) {
        element = element->arguments.data();
        from = Type(from.arguments[0]);
    }
    const std::optional<Type> above = element->is_class() ? types_.as_supertype(from, element->name) : std::nullopt;
    if (!above || !types_.is_raw(*above)) return false;
    unchecked = true;
    return true;
}

Expression Typing::assignable(const Expression& value, const Type& to) const {
    bool unchecked = false;
    if (accepts(to, value, unchecked) || !types_.is_accessible(to.erasure(), package_)) return value;
    return cast(value, sequence::parse_type(to.erasure()));
}

}  // namespace fika::junit
