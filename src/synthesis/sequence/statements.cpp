#include "fika/synthesis/sequence/statements.hpp"

#include <array>
#include <bit>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::sequence {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 8> boxes{{
    {"Z", "Ljava/lang/Boolean;"},
    {"B", "Ljava/lang/Byte;"},
    {"C", "Ljava/lang/Character;"},
    {"S", "Ljava/lang/Short;"},
    {"I", "Ljava/lang/Integer;"},
    {"J", "Ljava/lang/Long;"},
    {"F", "Ljava/lang/Float;"},
    {"D", "Ljava/lang/Double;"},
}};

Statement make(Operation operation, std::string_view type, std::vector<Variable> inputs = {}) {
    return {.operation = operation, .type = std::string(type), .inputs = std::move(inputs)};
}

Statement with_bits(std::string_view type, std::uint64_t bits) {
    return {.operation = Operation::literal, .type = std::string(type), .bits = bits};
}

Statement with_text(Operation operation, std::string_view type, std::string_view text,
                    std::vector<Variable> inputs = {}) {
    return {.operation = operation, .type = std::string(type), .inputs = std::move(inputs), .text = std::string(text)};
}

/// `type` may point into `member`, so it is copied first.
Statement with_member(Operation operation, std::string_view type, Member& member, std::vector<Variable> inputs = {}) {
    return {
        .operation = operation, .type = std::string(type), .member = std::move(member), .inputs = std::move(inputs)};
}

std::string_view result_of(std::string_view method_descriptor) { return after_last(method_descriptor, ')'); }

void add_parameters(std::vector<std::string>& types, const Member& method) {
    for (const classfile::Type type : classfile::parse_method_type(method.descriptor).parameters) {
        types.emplace_back(type.descriptor);
    }
}

}  // namespace

std::string descriptor_of(std::string_view class_name) {
    if (class_name.starts_with('[')) return std::string(class_name);
    return std::string(1, 'L').append(class_name).append(1, ';');
}

std::string_view class_of(std::string_view type) {
    return type.starts_with('L') ? type.substr(1, type.size() - 2) : std::string_view();
}

std::string_view boxed(std::string_view type) {
    for (const auto& [primitive, box] : boxes) {
        if (type == primitive) return box;
    }
    return type;
}

std::string_view unboxed(std::string_view type) {
    for (const auto& [primitive, box] : boxes) {
        if (type == box) return primitive;
    }
    return type;
}

Statement integer_literal(std::string_view type, std::int64_t value) {
    if (type == "Z") value &= 1;
    if (type == "B") value = static_cast<std::int8_t>(value);  // NOLINT(bugprone-signed-char-misuse): a Java byte.
    if (type == "C") value = static_cast<std::uint16_t>(value);
    if (type == "S") value = static_cast<std::int16_t>(value);
    if (type == "I") value = static_cast<std::int32_t>(value);
    return with_bits(type, static_cast<std::uint64_t>(value));
}

Statement float_literal(float value) { return with_bits("F", std::bit_cast<std::uint32_t>(value)); }
Statement double_literal(double value) { return with_bits("D", std::bit_cast<std::uint64_t>(value)); }
Statement real_literal(std::string_view type, double value) {
    return type == "D" ? double_literal(value) : float_literal(static_cast<float>(value));
}
Statement string_literal(std::string_view text) { return with_text(Operation::literal, string_type, text); }
Statement null_of(std::string_view type) { return make(Operation::null, type); }
Statement default_of(std::string_view type) { return is_primitive(type) ? with_bits(type, 0) : null_of(type); }
Statement bytes_of(std::string_view content) { return with_text(Operation::bytes, "[B", content); }
Statement class_literal(std::string_view named) { return with_text(Operation::class_literal, class_type, named); }

Statement array_of(std::string_view type, std::vector<Variable> elements) {
    return make(Operation::array, type, std::move(elements));
}

Statement sized_array(std::string_view type, Variable length) { return make(Operation::sized_array, type, {length}); }

Statement get_element(std::string_view element_type, Variable array, Variable index) {
    return make(Operation::get_element, element_type, {array, index});
}

Statement put_element(Variable array, Variable index, Variable value) {
    return make(Operation::put_element, "V", {array, index, value});
}

Statement construct(Member constructor, std::vector<Variable> arguments) {
    return with_member(Operation::construct, descriptor_of(constructor.owner), constructor, std::move(arguments));
}

Statement call(Member method, Variable receiver, std::vector<Variable> arguments) {
    arguments.insert(arguments.begin(), receiver);
    return with_member(Operation::call, result_of(method.descriptor), method, std::move(arguments));
}

Statement call_static(Member method, std::vector<Variable> arguments) {
    return with_member(Operation::call_static, result_of(method.descriptor), method, std::move(arguments));
}

Statement get_field(Member field, Variable object) {
    return with_member(Operation::get_field, field.descriptor, field, {object});
}

Statement get_static(Member field) { return with_member(Operation::get_static, field.descriptor, field); }

Statement put_field(Member field, Variable object, Variable value) {
    return with_member(Operation::put_field, "V", field, {object, value});
}

Statement put_static(Member field, Variable value) { return with_member(Operation::put_static, "V", field, {value}); }

Statement cast(std::string_view type, Variable value) { return make(Operation::cast, type, {value}); }

Statement stand_in(Member constructor, std::vector<Variable> inputs, std::vector<Answer> answers) {
    Statement statement = construct(std::move(constructor), std::move(inputs));
    statement.operation = Operation::stand_in;
    statement.answers = std::move(answers);
    return statement;
}

Statement mock(std::string_view class_name, std::vector<Variable> inputs, std::vector<Answer> answers) {
    Statement statement = stand_in({class_name, "<init>", "()V"}, std::move(inputs), std::move(answers));
    statement.bits = 1;
    return statement;
}

Statement times_received(Member method, Variable mock) {
    return with_member(Operation::received, object_type, method, {mock});
}

Statement argument_received(Member method, Variable mock, unsigned index) {
    Statement statement = times_received(std::move(method), mock);
    statement.bits = index + 1;
    return statement;
}

Statement injection(Member field, Variable object, Variable value) {
    Statement statement = put_field(std::move(field), object, value);
    statement.bits = 1;
    return statement;
}

Statement temporary_file(std::string_view name) { return with_text(Operation::temporary_file, "Ljava/io/File;", name); }

Statement temporary_file(std::string_view name, Variable content) {
    return with_text(Operation::temporary_file, "Ljava/io/File;", name, {content});
}

Statement log_capture(std::size_t library, std::string_view logger) {
    Statement statement = with_text(Operation::log_capture, "Ljava/io/StringWriter;", logger);
    statement.bits = library;
    return statement;
}

Statement caught(std::string_view type) { return make(Operation::caught, type); }

double number_of(std::string_view type, std::uint64_t bits) {
    if (type == "F") return double{std::bit_cast<float>(static_cast<std::uint32_t>(bits))};
    return type == "D" ? std::bit_cast<double>(bits) : static_cast<double>(static_cast<std::int64_t>(bits));
}

Type type_of(const Statement& statement) {
    return parse_type(statement.generic_type.empty() ? statement.type : statement.generic_type);
}

std::vector<std::string> input_types(const Sequence& sequence, const Statement& statement) {
    const Member& member = statement.member;
    const auto first_type = [&]() -> const std::string& { return sequence[statement.inputs[0]].type; };
    std::vector<std::string> types;
    switch (statement.operation) {
        case Operation::array: types.assign(statement.inputs.size(), statement.type.substr(1)); break;
        case Operation::sized_array: return {"I"};
        case Operation::get_element: return {first_type(), "I"};
        case Operation::put_element: return {first_type(), "I", first_type().substr(1)};
        case Operation::call: types.push_back(descriptor_of(member.owner)); [[fallthrough]];
        case Operation::construct:
        case Operation::call_static: add_parameters(types, member); break;
        case Operation::received:
        case Operation::get_field: return {descriptor_of(member.owner)};
        case Operation::put_field: return {descriptor_of(member.owner), member.descriptor};
        case Operation::put_static: return {member.descriptor};
        case Operation::cast: return {statement.type};
        case Operation::stand_in:
            add_parameters(types, member);
            types.resize(statement.inputs.size(), std::string(object_type));
            for (const Answer& answer : statement.answers) {
                if (answer.kind == Answer::Kind::returns) types[answer.index] = result_of(answer.descriptor);
                if (answer.kind == Answer::Kind::throws)
                    types[answer.index] = sequence[statement.inputs[answer.index]].type;
            }
            break;
        case Operation::temporary_file:
            if (!statement.inputs.empty()) types.emplace_back(first_type() == "[B" ? "[B" : "Ljava/io/InputStream;");
            break;
        default: break;
    }
    return types;
}

}  // namespace fika::sequence
