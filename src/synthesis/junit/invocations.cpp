#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>

#include "expressions.hpp"
#include "fika/model/program/resolution.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::junit {
namespace {

using program::Method;
using sequence::MethodSignature;
using sequence::parse_method_signature;
using sequence::Type;

Type erased(const Type& type) { return sequence::parse_type(type.erasure()); }

/// What a wildcard stands for has no name, but a variable can have the wildcard in its type.
Type without_captures(Type type) {
    for (Type& argument : type.arguments) {
        if (type.is_class() && argument.has_variables()) argument = {Type::Kind::any, {}, {}};
    }
    return type;
}

void bind_from_arguments(const sequence::Types& types, const std::vector<Type>& parameters,
                         const Expressions& arguments, sequence::Bindings& bindings) {
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        if (arguments[at].is_null) continue;
        Type actual = arguments[at].type;
        if (actual.kind == Type::Kind::primitive) actual = sequence::parse_type(sequence::boxed(actual.name));
        if (parameters[at].is_class()) actual = types.as_supertype(actual, parameters[at].name).value_or(Type());
        match(parameters[at], actual, bindings);
    }
}

}  // namespace

const Method& Typing::method_of(const sequence::Member& member) const {
    const Method* method = types_.find_method(member);
    if (method == nullptr)
        throw std::logic_error(fmt::format("a test calls {}.{}, which is missing", member.owner, member.name));
    return *method;
}

/// Whether javac might choose another method of that name, or none, for these arguments.
bool Typing::has_rival(const Type& owner, const Method& method, const Expressions& arguments) const {
    const program::Class* type = types_.find(owner.erasure());
    if (type == nullptr) return false;
    const std::vector<Type> own = parse_method_signature(method.descriptor()).parameters;
    const std::vector<Type> as_member = types_.signature_in(owner, method).parameters;
    const auto is_rival = [&](const Method& other) {
        if (other.name() != method.name() || other.access().is_synthetic()) return false;
        const std::vector<Type> theirs = parse_method_signature(other.descriptor()).parameters;
        if (theirs.size() != own.size() || theirs == own) return false;
        bool overrides = other.owner != method.owner;
        bool loses = true;
        for (std::size_t at = 0; at < own.size(); ++at) {
            const std::string given = arguments[at].type.erasure();
            const std::string ours = own[at].erasure();
            const std::string wanted = theirs[at].erasure();
            const bool primitive = sequence::is_primitive(wanted);
            if (arguments[at].is_null ? primitive : !types_.converts(given, wanted)) return false;
            overrides = overrides && as_member[at].erasure() == wanted;
            const bool boxes = sequence::is_primitive(given) != sequence::is_primitive(ours);
            const bool narrower = primitive == sequence::is_primitive(ours) ? types_.converts(ours, wanted) : true;
            loses = loses && (!boxes || ours == wanted) && narrower;
        }
        return !overrides && !loses;
    };
    if (method.info->is_constructor()) return std::ranges::any_of(type->methods(), is_rival);
    const program::Lineage& lineage = types_.program().lineage(*type);
    const auto declares_rival = [&](const program::Class* above) {
        return std::ranges::any_of(above->methods(), is_rival);
    };
    return std::ranges::any_of(lineage.classes, declares_rival) ||
           std::ranges::any_of(lineage.interfaces, declares_rival);
}

/// Variable arguments lose their array, unless a method of the same name might then take them.
std::string Typing::argument_list(const Type& owner, const Method& method, Expressions arguments) const {
    const program::Class* type = types_.find(owner.erasure());
    const std::optional<Expression::Elements> elements = arguments.empty() ? std::nullopt : arguments.back().elements;
    if (!method.access().is_varargs() || !elements || type == nullptr) return comma_list(arguments);
    const auto is_rival = [&](const Method& other) {
        if (other.name() != method.name() || other.descriptor() == method.descriptor() || other.access().is_synthetic())
            return false;
        const std::vector<Type> theirs = parse_method_signature(other.descriptor()).parameters;
        const std::size_t fixed = theirs.size() - (other.access().is_varargs() ? 1 : 0);
        for (std::size_t at = 0; at < std::min(fixed, arguments.size() - 1); ++at) {
            if (!arguments[at].is_null && !types_.converts(arguments[at].type.erasure(), theirs[at].erasure()))
                return false;
        }
        return other.access().is_varargs() || fixed + 1 == arguments.size() + elements->count;
    };
    const auto declares_rival = [&](const program::Class* above) {
        return std::ranges::any_of(above->methods(), is_rival);
    };
    const program::Lineage& lineage = types_.program().lineage(*type);
    if (std::ranges::any_of(lineage.classes, declares_rival) ||
        std::ranges::any_of(lineage.interfaces, declares_rival) || declares_rival(type))
        return comma_list(arguments);
    arguments.back().text = elements->list;
    if (elements->count == 0) arguments.pop_back();
    return comma_list(arguments);
}

void Typing::select_overload(const Type& owner, const Method& method, Expressions& arguments) const {
    const std::vector<Type> parameters = parse_method_signature(method.descriptor()).parameters;
    for (std::size_t at = 0; at < arguments.size(); ++at) arguments[at] = assignable(arguments[at], parameters[at]);
    const auto make_exact = [&](std::size_t at) {
        const std::string wanted = parameters[at].erasure();
        const bool exact = !arguments[at].is_null && arguments[at].type.erasure() == wanted;
        if (!exact && types_.is_accessible(wanted, package_)) arguments[at] = cast(arguments[at], parameters[at]);
    };
    if (method.access().is_varargs() && !arguments.empty() && arguments.back().is_null)
        make_exact(arguments.size() - 1);
    // A bare null is the usual cause.
    for (const bool nulls_only : {true, false}) {
        if (!has_rival(owner, method, arguments)) return;
        for (std::size_t at = 0; at < arguments.size(); ++at) {
            if (arguments[at].is_null || !nulls_only) make_exact(at);
        }
    }
}

/// The type of the call's result, or nothing if the arguments may not fit. `V` if the result is erased.
std::optional<Type> Typing::infer(const MethodSignature& signature, const Expressions& arguments,
                                  const Type& wish) const {
    sequence::Bindings bindings;
    bindings.emplace_back("?", Type{Type::Kind::variable, "?", {}});
    bind_from_arguments(types_, signature.parameters, arguments, bindings);
    if (signature.result.kind == Type::Kind::variable || signature.result.name == wish.name) {
        match(signature.result, wish, bindings);
    }
    bind_to_bounds(signature.type_parameters, bindings);

    bool unchecked = false;
    for (const sequence::TypeParameter& parameter : signature.type_parameters) {
        for (const Type& bound : parameter.bounds) {
            const Expression witness{.text = {}, .type = *find_binding(bindings, parameter.name)};
            if (!accepts(substitute(bound, bindings), witness, unchecked)) return std::nullopt;
        }
    }
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        if (!accepts(substitute(signature.parameters[at], bindings), arguments[at], unchecked)) return std::nullopt;
    }
    return unchecked ? Type() : without_captures(substitute(signature.result, bindings));
}

/// Makes each argument raw whose parameter is generic.
void Typing::erase(const MethodSignature& signature, const Method& method, Expressions& arguments) const {
    const std::vector<Type> parameters = parse_method_signature(method.descriptor()).parameters;
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const Type& raw = parameters[at];
        if (signature.parameters[at] == raw || arguments[at].type == raw || arguments[at].is_null) continue;
        if (raw.erasure() != sequence::object_type && is_writable(raw)) arguments[at] = cast(arguments[at], raw);
    }
}

Expression Typing::invocation(const std::string& target, const Type& owner, const Method& method, Expressions arguments,
                              const Type& wish) const {
    const MethodSignature signature = types_.signature_in(owner, method);
    const std::optional<Type> result = infer(signature, arguments, wish);
    if (!result) erase(signature, method, arguments);
    const Type raw_result = parse_method_signature(method.descriptor()).result;
    const bool known = result && *result != Type() && !result->has_variables();
    return {.text = fmt::format("{}.{}({})", target, method.name(), argument_list(owner, method, arguments)),
            .type = known ? *result : raw_result,
            .context_bound = signature.result.has_variables() || (!known && signature.result != raw_result)};
}

Expression Typing::call(const sequence::Member& member, Expression receiver, Expressions arguments,
                        const Type& wish) const {
    const Method& method = method_of(member);
    const Type named = Type::of_class(member.owner);
    // The type that the receiver already has may declare it too, and then the same code runs without a cast.
    if (receiver.type.is_class() && !receiver.is_null && method.access().is_public() &&
        !types_.is_subtype(receiver.type.erasure(), named.erasure())) {
        const sequence::Member above(receiver.type.name, member.name, member.descriptor);
        const Method* declared = types_.find_method(above);
        if (declared != nullptr && declared->access().is_public() && !declared->access().is_static() &&
            !declared->access().is_synthetic() &&
            sequence::Types::declared_exceptions(*declared) == sequence::Types::declared_exceptions(method))
            return call(above, std::move(receiver), std::move(arguments), wish);
    }
    if (receiver.is_null || !types_.is_subtype(receiver.type.erasure(), named.erasure()))
        receiver = cast(receiver, named);
    select_overload(receiver.type, method, arguments);

    const Type declaring = Type::of_class(method.owner->name());
    if (types_.is_raw(declaring) && !infer(types_.signature_in(receiver.type, method), arguments, wish)) {
        const Type own = erased(receiver.type);
        receiver = cast(receiver, types_.is_raw(own) || !is_writable(declaring) ? own : declaring);
    }
    Expression result = invocation(receiver.operand(), receiver.type, method, std::move(arguments), wish);
    if (const program::Class* type = types_.find(receiver.type.erasure())) {
        const Method* selected = program::select_method(types_.program(), *type, method.selector(), &method);
        result.context_bound |= selected == nullptr || selected->access().is_bridge();
    }
    return result;
}

Expression Typing::call_static(const sequence::Member& member, Expressions arguments, const Type& wish) const {
    const Method& method = method_of(member);
    const Type owner = Type::of_class(member.owner);
    select_overload(owner, method, arguments);
    return invocation(imports_.class_name(member.owner), owner, method, std::move(arguments), wish);
}

Type Typing::fit_constructor(const Type& type, const Method& constructor, Expressions& arguments) const {
    select_overload(type, constructor, arguments);
    const MethodSignature signature = types_.signature_in(type, constructor);
    if (infer(signature, arguments, {})) return type;
    if (!type.arguments.empty()) return fit_constructor(erased(type), constructor, arguments);
    erase(signature, constructor, arguments);
    return type;
}

Expression Typing::construct(const sequence::Member& member, Expressions arguments, const Type& wish) const {
    const Method& constructor = method_of(member);
    const Type raw = Type::of_class(member.owner);
    Type type = wish;
    if (type.arguments.empty()) {
        sequence::Bindings bindings;
        bind_from_arguments(types_, sequence::Types::signature(constructor).parameters, arguments, bindings);
        type = raw;
        for (const sequence::TypeParameter& parameter :
             sequence::Types::signature(*constructor.owner).type_parameters) {
            const Type* bound = find_binding(bindings, parameter.name);
            type.arguments.push_back(bound != nullptr ? *bound : sequence::parse_type(parameter.bounds[0].erasure()));
        }
    }
    type = fit_constructor(declarable(raw.erasure(), without_wildcards(type)), constructor, arguments);

    const std::string_view outer = sequence::Types::outer_instance(*constructor.owner);
    if (outer.empty()) {
        const bool diamond = !type.arguments.empty();
        return {.text = fmt::format("new {}{}({})", imports_.class_name(raw.name), diamond ? "<>" : "",
                                    argument_list(raw, constructor, arguments)),
                .type = type,
                .context_bound = diamond};
    }
    Expression object = arguments.front();
    if (object.is_null || object.type != Type::of_class(outer)) object = cast(object, Type::of_class(outer));
    arguments.erase(arguments.begin());
    const std::string_view name = constructor.owner->file().find_inner_class(member.owner)->simple_name;
    return {.text = fmt::format("{}.new {}({})", object.operand(), name, comma_list(arguments)), .type = raw};
}

}  // namespace fika::junit
