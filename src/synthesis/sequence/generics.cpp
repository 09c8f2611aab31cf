#include "fika/synthesis/sequence/generics.hpp"

#include <algorithm>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::sequence {
namespace {

using Kind = Type::Kind;

class SignatureReader {
public:
    explicit SignatureReader(std::string_view text) : rest_(text) {}

    [[nodiscard]] bool at_end() const { return rest_.empty(); }

    bool skip(char expected) {
        if (!rest_.starts_with(expected)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    Type type(unsigned depth = 0) {
        constexpr unsigned deepest = 300;  // An array has at most 255 dimensions.
        if (at_end() || depth > deepest) fail();
        if (skip('[')) return {Kind::array, {}, {type(depth + 1)}};
        if (skip('L')) return class_type(depth);
        if (skip('T')) {
            Type variable{Kind::variable, std::string(word(";")), {}};
            skip(';');
            return variable;
        }
        if (!contains("ZBCSIJFDV", rest_.substr(0, 1))) fail();
        Type primitive{Kind::primitive, std::string(1, rest_[0]), {}};
        rest_.remove_prefix(1);
        return primitive;
    }

    std::vector<TypeParameter> type_parameters() {
        std::vector<TypeParameter> parameters;
        if (!skip('<')) return parameters;
        while (!skip('>')) {
            TypeParameter& parameter = parameters.emplace_back();
            parameter.name = word(":");
            while (skip(':')) {
                if (!rest_.starts_with(':')) parameter.bounds.push_back(type());
            }
        }
        return parameters;
    }

    [[noreturn]] static void fail() { throw FormatError("a generic signature is malformed"); }

private:
    std::string_view word(std::string_view ends) {
        const std::size_t length = rest_.find_first_of(ends);
        if (length == 0 || length == std::string_view::npos) fail();
        const std::string_view text = rest_.substr(0, length);
        rest_.remove_prefix(length);
        return text;
    }

    Type class_type(unsigned depth) {
        Type result = Type::of_class(word("<.;"));
        result.arguments = arguments(depth);
        while (skip('.')) {
            result.name.append(1, '$').append(word("<.;"));
            arguments(depth);
            result.arguments.clear();
        }
        if (!skip(';')) fail();
        return result;
    }

    std::vector<Type> arguments(unsigned depth) {
        std::vector<Type> list;
        if (!skip('<')) return list;
        while (!skip('>')) list.push_back(argument(depth + 1));
        return list;
    }

    Type argument(unsigned depth) {
        if (skip('*')) return {Kind::any, {}, {}};
        if (skip('+')) return {Kind::extends, {}, {type(depth)}};
        if (skip('-')) return {Kind::super, {}, {type(depth)}};
        return type(depth);
    }

    std::string_view rest_;
};

}  // namespace

bool Type::has_variables() const {
    return kind == Kind::variable || std::ranges::any_of(arguments, &Type::has_variables);
}

std::string Type::erasure() const {
    switch (kind) {
        case Kind::primitive: return name;
        case Kind::class_: return descriptor_of(name);
        case Kind::array: return '[' + arguments[0].erasure();
        case Kind::extends: return arguments[0].erasure();
        default: return std::string(object_type);
    }
}

std::string Type::signature() const {
    std::string inner;
    for (const Type& argument : arguments) inner += argument.signature();
    switch (kind) {
        case Kind::primitive: return name;
        case Kind::class_: return descriptor_of(inner.empty() ? name : name + '<' + inner + '>');
        case Kind::array: return '[' + inner;
        case Kind::variable: return 'T' + name + ';';
        case Kind::extends: return '+' + inner;
        case Kind::super: return '-' + inner;
        default: return "*";
    }
}

Type parse_type(std::string_view signature) {
    SignatureReader reader(signature);
    Type type = reader.type();
    if (!reader.at_end()) SignatureReader::fail();
    return type;
}

MethodSignature parse_method_signature(std::string_view signature) {
    SignatureReader reader(signature);
    MethodSignature method;
    method.type_parameters = reader.type_parameters();
    if (!reader.skip('(')) SignatureReader::fail();
    while (!reader.skip(')')) method.parameters.push_back(reader.type());
    method.result = reader.type();
    return method;
}

ClassSignature parse_class_signature(std::string_view signature) {
    SignatureReader reader(signature);
    ClassSignature type;
    type.type_parameters = reader.type_parameters();
    while (!reader.at_end()) type.supertypes.push_back(reader.type());
    return type;
}

Bindings bindings_of(const std::vector<TypeParameter>& parameters, const Type& type) {
    Bindings bindings;
    for (std::size_t at = 0; at < std::min(parameters.size(), type.arguments.size()); ++at) {
        bindings.emplace_back(parameters[at].name, type.arguments[at]);
    }
    return bindings;
}

const Type* find_binding(const Bindings& bindings, std::string_view variable) {
    for (const auto& [name, type] : bindings) {
        if (name == variable) return &type;
    }
    return nullptr;
}

Type substitute(const Type& type, const Bindings& bindings) {
    if (type.kind == Kind::variable) {
        const Type* bound = find_binding(bindings, type.name);
        return bound != nullptr ? *bound : type;
    }
    Type result{type.kind, type.name, {}};
    for (const Type& argument : type.arguments) result.arguments.push_back(substitute(argument, bindings));
    return result;
}

void match(const Type& pattern, const Type& actual, Bindings& bindings) {
    if (pattern.kind == Kind::any || actual.kind == Kind::any || actual.kind == Kind::primitive) return;
    if (pattern.is_wildcard()) return match(pattern.arguments[0], actual, bindings);
    if (actual.is_wildcard()) return match(pattern, actual.arguments[0], bindings);
    if (pattern.kind == Kind::variable) {
        if (find_binding(bindings, pattern.name) == nullptr) bindings.emplace_back(pattern.name, actual);
    } else if (pattern.kind == actual.kind && pattern.arguments.size() == actual.arguments.size()) {
        for (std::size_t at = 0; at < pattern.arguments.size(); ++at) {
            match(pattern.arguments[at], actual.arguments[at], bindings);
        }
    }
}

void bind_to_bounds(const std::vector<TypeParameter>& parameters, Bindings& bindings) {
    for (const TypeParameter& parameter : parameters) {
        if (find_binding(bindings, parameter.name) != nullptr) continue;
        bindings.emplace_back(parameter.name, parse_type(substitute(parameter.bounds[0], bindings).erasure()));
    }
}

Type without_wildcards(Type type) {
    if (type.kind == Kind::any || type.kind == Kind::variable) return parse_type(object_type);
    if (type.is_wildcard()) return without_wildcards(std::move(type.arguments[0]));
    for (Type& argument : type.arguments) {
        // Deeper down, a wildcard is part of the element's type: `List<Class<?>>`.
        if (!argument.is_class() || argument.has_variables()) argument = without_wildcards(std::move(argument));
    }
    return type;
}

}  // namespace fika::sequence
