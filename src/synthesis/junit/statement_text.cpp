#include "statement_text.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>

#include "fika/model/frameworks/apis.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"
#include "fika/synthesis/junit/literals.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "mocks.hpp"

namespace fika::junit {
namespace {

using sequence::Operation;
using sequence::parse_type;
using sequence::Statement;

Expression literal_expression(const Statement& statement) {
    const bool primitive = sequence::is_primitive(statement.type);
    const std::string text = primitive ? primitive_text(statement.type, statement.bits) : string_text(statement.text);
    return {.text = text, .type = parse_type(statement.type), .primary = text[0] != '-' && text[0] != '('};
}

std::string bytes_text(Imports& imports, std::string_view content) {
    const auto is_binary = [](unsigned char c) { return c < ' ' && c != '\n' && c != '\r' && c != '\t'; };
    if (content.find_first_not_of('\0') == std::string_view::npos) return fmt::format("new byte[{}]", content.size());
    if (is_utf8(content) && std::ranges::none_of(content, is_binary)) {
        return fmt::format("{}.getBytes({}.UTF_8)", string_text(content),
                           imports.class_name("java/nio/charset/StandardCharsets"));
    }
    std::string elements;
    for (const char byte : content) {
        elements += fmt::format("{}{}", elements.empty() ? "" : ", ", static_cast<int>(static_cast<std::int8_t>(byte)));
    }
    return fmt::format("new byte[] {{{}}}", elements);
}

/// `new int[5][]` for `int[][]` and `5`.
std::string new_array_text(std::string type_name, std::string_view length) {
    return "new " + type_name.insert(type_name.find('[') + 1, length);
}

/// With the raw type of the field's class, so that nothing hides the field and no type argument matters.
std::string field_text(const Typing& typing, const Statement& statement, const Expressions& inputs) {
    const sequence::Member& field = statement.member;
    if (statement.operation == Operation::get_static || statement.operation == Operation::put_static) {
        return fmt::format("{}.{}", typing.imports().class_name(field.owner), field.name);
    }
    const sequence::Type owner = sequence::Type::of_class(field.owner);
    const bool exact = inputs[0].type == owner && !inputs[0].is_null;
    return fmt::format("{}.{}", (exact ? inputs[0] : typing.cast(inputs[0], owner)).operand(), field.name);
}

Expression assignment(const Typing& typing, const std::string& place, const sequence::Type& type, Expression value) {
    const bool make_raw = typing.types().is_raw(type) && !value.is_null && !typing.types().is_raw(value.type);
    value = make_raw ? typing.cast(value, type) : typing.assignable(value, type);
    return {.text = fmt::format("{} = {}", place, value.text), .type = {}};
}

Expression injection_expression(const Typing& typing, const Statement& statement, const Expressions& inputs) {
    return {
        .text = fmt::format("{}.setField({}, {}, {})", typing.imports().class_name(frameworks::reflection_test_utils),
                            inputs[0].text, string_text(statement.member.name), inputs[1].text),
        .type = {}};
}

std::string temporary_file_text(const Typing& typing, const Statement& statement, const Expressions& inputs,
                                Helpers& helpers) {
    helpers.empty_file = true;
    if (inputs.empty()) return fmt::format("temporaryFile({})", string_text(statement.text));
    const bool of_bytes = inputs[0].type.erasure() == "[B";
    (of_bytes ? helpers.file_of_bytes : helpers.file_of_stream) = true;
    const Expression content = typing.assignable(inputs[0], parse_type(of_bytes ? "[B" : "Ljava/io/InputStream;"));
    return fmt::format("temporaryFile({}, {})", string_text(statement.text), content.text);
}

std::string log_capture_text(const Typing& typing, const Statement& statement, Helpers& helpers) {
    const auto library = static_cast<frameworks::LogLibrary>(statement.bits);
    helpers.logs.insert(library);
    const std::string type = sequence::descriptor_of(replaced(statement.text, '.', '/'));
    const bool can_name = typing.types().find(type) != nullptr && typing.types().is_accessible(type, typing.package());
    return fmt::format(
        "new {}({})", log_class(library),
        can_name ? typing.imports().type_name(parse_type(type)) + ".class.getName()" : string_text(statement.text));
}

/// The test's own class finds the same resources as one of the project, if the name is absolute or the package the
/// same.
Expression resource_anchor(const Typing& typing, const Statement& statement, const Expressions& inputs) {
    const Expression& anchor = inputs.front();
    if (!anchor.text.ends_with(".class") || anchor.type.arguments.size() != 1) return anchor;
    const program::Class* named = typing.types().program().find_in_project(anchor.type.arguments[0].name);
    const bool is_alike =
        named != nullptr && (statement.member.name == "getClassLoader" ||
                             (statement.member.name.starts_with("getResource") &&
                              (inputs.back().text.starts_with("\"/") || named->package() == typing.package())));
    return is_alike ? Expression{"getClass()", anchor.type} : anchor;
}

Expression array_expression(const Typing& typing, const sequence::Type& type, Expressions elements) {
    const std::string name = typing.imports().type_name(type);
    // Alone, a null or an array would be taken for all of the variable arguments.
    const bool can_spread =
        elements.size() != 1 || !(elements[0].is_null || elements[0].type.kind == sequence::Type::Kind::array);
    for (Expression& element : elements) element = typing.assignable(element, type.arguments[0]);
    const std::string list = comma_list(elements);
    Expression array{.text = elements.empty() ? new_array_text(name, "0") : fmt::format("new {} {{{}}}", name, list),
                     .type = type,
                     .primary = false};
    if (can_spread) array.elements = {list, elements.size()};
    return array;
}

}  // namespace

Expression expression_of(const Typing& typing, const Statement& statement, Expressions inputs, const Scope& scope,
                         Helpers& helpers) {
    const sequence::Type type = typing.declarable(statement.type);
    const auto as_int = [&](std::size_t at) { return typing.assignable(inputs[at], parse_type("I")).text; };
    const auto element = [&] {
        const bool is_array = !inputs[0].is_null && inputs[0].type.kind == sequence::Type::Kind::array;
        if (!is_array) inputs[0] = typing.cast(inputs[0], parse_type("[Ljava/lang/Object;"));
        return fmt::format("{}[{}]", inputs[0].operand(), as_int(1));
    };
    switch (statement.operation) {
        case Operation::literal: return literal_expression(statement);
        case Operation::null: return {.text = "null", .type = type, .is_null = true};
        case Operation::bytes:
            return {.text = bytes_text(typing.imports(), statement.text), .type = type, .primary = false};
        case Operation::class_literal: {
            const std::string_view named = statement.text == "V" ? "Ljava/lang/Void;" : sequence::boxed(statement.text);
            return {.text = typing.imports().type_name(parse_type(statement.text)) + ".class",
                    .type = sequence::Type::of_class("java/lang/Class", {parse_type(named)})};
        }
        case Operation::array: return array_expression(typing, type, std::move(inputs));
        case Operation::sized_array:
            return {
                .text = new_array_text(typing.imports().type_name(type), as_int(0)), .type = type, .primary = false};
        case Operation::get_element: {
            std::string text = element();
            return {.text = std::move(text), .type = inputs[0].type.arguments[0]};
        }
        case Operation::put_element: {
            const std::string place = element();
            return assignment(typing, place, inputs[0].type.arguments[0], inputs[2]);
        }
        case Operation::construct: return typing.construct(statement.member, std::move(inputs), type_of(statement));
        case Operation::call:
            return typing.call(statement.member, resource_anchor(typing, statement, inputs),
                               {inputs.begin() + 1, inputs.end()}, type_of(statement));
        case Operation::call_static: return typing.call_static(statement.member, std::move(inputs), type_of(statement));
        case Operation::get_field:
        case Operation::get_static: {
            const sequence::Type declared = parse_type(statement.member.descriptor);
            return {.text = field_text(typing, statement, inputs),
                    .type = declared,
                    .context_bound =
                        typing.types().is_raw(declared) || statement.member.descriptor == sequence::object_type};
        }
        case Operation::put_field:
        case Operation::put_static:
            if (statement.is_injection()) return injection_expression(typing, statement, inputs);
            return assignment(typing, field_text(typing, statement, inputs), parse_type(statement.member.descriptor),
                              inputs.back());
        case Operation::cast: return typing.cast(inputs[0], typing.declarable(statement.type, type_of(statement)));
        case Operation::stand_in:
            return statement.is_mock() ? mock_expression(typing, statement)
                                       : stand_in_expression(typing, statement, inputs, scope);
        case Operation::caught:
        case Operation::received: throw std::logic_error("only an assertion can say what was thrown or received");
        case Operation::log_capture: return {.text = log_capture_text(typing, statement, helpers), .type = type};
        case Operation::temporary_file: break;
    }
    return {.text = temporary_file_text(typing, statement, inputs, helpers), .type = type};
}

Expression as_declared(const Typing& typing, const Statement& statement, Expression value) {
    const sequence::Type declared = typing.declarable(statement.type, value.type);
    if (declared == value.type) return value;
    if (!typing.types().converts(value.type.erasure(), declared.erasure())) {
        return typing.cast(value, typing.declarable(statement.type, type_of(statement)));
    }
    value.type = declared;
    value.context_bound = true;
    return value;
}

}  // namespace fika::junit
