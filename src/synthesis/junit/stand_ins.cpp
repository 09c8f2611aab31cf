#include <algorithm>

#include <fmt/core.h>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/junit/literals.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "statement_text.hpp"

namespace fika::junit {
namespace {

using program::Method;
using sequence::Answer;
using sequence::Type;

/// One method of a stand-in, as it is written.
struct Override {
    const Method* method;
    Type result;
    Expressions parameters;
    std::string returned;  ///< An expression, or empty.
    std::string thrown;
};

class StandInWriter {
public:
    StandInWriter(const Typing& typing, const sequence::Statement& statement, const Expressions& inputs,
                  const Scope& scope)
        : typing_(typing), types_(typing.types()), statement_(statement), inputs_(inputs), scope_(scope) {}

    Expression write() {
        const program::Class& base = *types_.find(statement_.type);
        std::vector<const Method*> methods = types_.abstract_methods(base);
        const bool functional = base.access().is_interface() && !base.access().is_annotation() && methods.size() == 1;
        for (const Answer& answer : statement_.answers) {
            const Method* method = types_.find_method({base.name(), answer.name, answer.descriptor});
            const auto is_answered = [&](const Method* known) { return answer_for(*known) == &answer; };
            if (method != nullptr && std::ranges::none_of(methods, is_answered)) methods.push_back(method);
        }

        const Type raw = Type::of_class(base.name());
        Type type = typing_.declarable(statement_.type, without_wildcards(type_of(statement_)));
        if (std::ranges::any_of(methods, [&](const Method* method) { return misfits(type, *method); })) type = raw;
        const std::size_t argument_count = classfile::parse_method_type(statement_.member.descriptor).parameters.size();
        Expressions arguments(inputs_.begin(), inputs_.begin() + static_cast<std::ptrdiff_t>(argument_count));
        if (!base.access().is_interface())
            type = typing_.fit_constructor(type, *types_.find_method(statement_.member), arguments);

        std::vector<Override> overrides;
        overrides.reserve(methods.size());
        for (const Method* method : methods) overrides.push_back(override_of(type, *method));
        const bool is_lambda = functional && methods.size() == 1 && overrides[0].returned != "this" &&
                               sequence::Types::signature(*methods[0]).type_parameters.empty();
        return {.text = is_lambda ? lambda(overrides[0]) : anonymous_class(type, arguments, overrides),
                .type = type,
                .context_bound = true};
    }

private:
    [[nodiscard]] const Answer* answer_for(const Method& method) const {
        for (const Answer& answer : statement_.answers) {
            const bool has_parameters = before_last(answer.descriptor, ')') == before_last(method.descriptor(), ')');
            if (answer.name == method.name() && has_parameters) return &answer;
        }
        return nullptr;
    }

    /// Whether type arguments would call for a cast of the answer, which the sequence does not have and which can fail.
    [[nodiscard]] bool misfits(const Type& type, const Method& method) const {
        const Answer* answer = answer_for(method);
        if (answer == nullptr || answer->kind != Answer::Kind::returns || inputs_[answer->index].is_null) return false;
        return !types_.converts(inputs_[answer->index].type.erasure(),
                                types_.signature_in(type, method).result.erasure());
    }

    [[nodiscard]] Override override_of(const Type& type, const Method& method) const {
        const sequence::MethodSignature signature = types_.signature_in(type, method);
        sequence::Bindings bindings;
        bind_to_bounds(signature.type_parameters, bindings);
        // An override has all the type arguments of what it overrides, or none.
        const auto is_whole = [&](const Type& part) { return typing_.declarable(part.erasure(), part) == part; };
        const bool whole = bindings.empty() && std::ranges::all_of(signature.parameters, is_whole);
        const auto written = [&](const Type& part) {
            return whole && is_whole(part) ? part : sequence::parse_type(substitute(part, bindings).erasure());
        };

        Override result{&method, written(signature.result), {}, {}, {}};
        Scope scope = scope_;
        for (const Type& parameter : signature.parameters) {
            Type declared = written(parameter);
            std::string name = scope.declare(variable_name_for(declared.erasure()));
            result.parameters.push_back({.text = std::move(name), .type = std::move(declared)});
        }
        const Answer* answer = answer_for(method);
        if (answer != nullptr && answer->kind == Answer::Kind::throws) {
            result.thrown = inputs_[answer->index].text;
        } else if (result.result != Type()) {
            result.returned = returned(answer, type, result);
        }
        return result;
    }

    [[nodiscard]] std::string returned(const Answer* answer, const Type& type, const Override& method) const {
        if (answer == nullptr) {
            return method.result.kind == Type::Kind::primitive ? primitive_text(method.result.name, 0) : "null";
        }
        if (answer->kind == Answer::Kind::returns_this) {
            return typing_.assignable({.text = "this", .type = type}, method.result).text;
        }
        const Expressions& values = answer->kind == Answer::Kind::returns ? inputs_ : method.parameters;
        return typing_.assignable(values[answer->index], method.result).text;
    }

    static std::string lambda(const Override& method) {
        const std::string names = comma_list(method.parameters);
        const std::string head = method.parameters.size() == 1 ? names : fmt::format("({})", names);
        if (!method.thrown.empty()) return fmt::format("{} -> {{\n    throw {};\n}}", head, method.thrown);
        return fmt::format("{} -> {}", head, method.returned.empty() ? "{}" : method.returned);
    }

    [[nodiscard]] std::string anonymous_class(const Type& type, const Expressions& arguments,
                                              const std::vector<Override>& methods) const {
        Imports& imports = typing_.imports();
        std::string text = fmt::format("new {}({}) {{", imports.type_name(type), comma_list(arguments));
        for (const Override& method : methods) {
            Expressions declarations = method.parameters;
            for (Expression& parameter : declarations) {
                parameter.text = fmt::format("{} {}", imports.type_name(parameter.type), parameter.text);
            }
            Expressions exceptions;
            for (const std::string_view name : sequence::Types::declared_exceptions(*method.method)) {
                if (!method.thrown.empty()) exceptions.push_back({.text = imports.class_name(name), .type = {}});
            }
            const std::string body = !method.thrown.empty()     ? fmt::format(" throw {}; ", method.thrown)
                                     : !method.returned.empty() ? fmt::format(" return {}; ", method.returned)
                                                                : "";
            text += fmt::format("\n    @{} public {} {}({}){}{} {{{}}}", imports.class_name("java/lang/Override"),
                                imports.type_name(method.result), method.method->name(), comma_list(declarations),
                                exceptions.empty() ? "" : " throws ", comma_list(exceptions), body);
        }
        return text += methods.empty() ? "}" : "\n}";
    }

    const Typing& typing_;
    const sequence::Types& types_;
    const sequence::Statement& statement_;
    const Expressions& inputs_;
    const Scope& scope_;
};

}  // namespace

Expression stand_in_expression(const Typing& typing, const sequence::Statement& statement, const Expressions& inputs,
                               const Scope& scope) {
    return StandInWriter(typing, statement, inputs, scope).write();
}

void reserve_inherited_fields(const sequence::Types& types, const sequence::Statement& statement, Scope& scope) {
    for (const program::Class* above : types.program().lineage(*types.find(statement.type)).classes) {
        for (const classfile::FieldInfo& field : above->file().fields) {
            if (!field.access.is_private()) scope.reserve(field.name);
        }
    }
}

}  // namespace fika::junit
