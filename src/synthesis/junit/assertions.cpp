#include "assertions.hpp"

#include <fmt/core.h>

#include "fika/support/base/strings.hpp"
#include "fika/synthesis/junit/literals.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::junit {
namespace {

using sequence::Value;

/// What is said of a value.
struct Claim {
    std::string actual;
    std::string expected;  ///< Empty if it is only not null.
    bool is_flag = false;  ///< Both are of the type `boolean`.
    bool is_array = false;
    std::string tolerance;
};

std::string fluent_text(Imports& imports, std::string_view library, const Claim& claim) {
    const std::string ending = claim.expected.empty()     ? "isNotNull()"
                               : claim.expected == "null" ? "isNull()"
                               : !claim.is_flag           ? fmt::format("isEqualTo({})", claim.expected)
                               : claim.expected == "true" ? "isTrue()"
                                                          : "isFalse()";
    return fmt::format("{}({}).{}", imports.static_member(library, "assertThat"), claim.actual, ending);
}

std::string hamcrest_text(Imports& imports, const Claim& claim) {
    const bool compares = !claim.expected.empty() && claim.expected != "null";
    const char* matcher = compares ? "is" : claim.expected.empty() ? "notNullValue" : "nullValue";
    return fmt::format("{}({}, {}({}))", imports.static_member(frameworks::hamcrest_assertions, "assertThat"),
                       claim.actual, imports.static_member(frameworks::hamcrest_matchers, matcher),
                       compares ? claim.expected : "");
}

std::string framework_text(Imports& imports, const Style& style, const Claim& claim) {
    const auto call = [&](std::string_view method, const std::string& arguments) {
        return fmt::format("{}({})", imports.static_member(api_of(style).assertions, method), arguments);
    };
    if (claim.expected.empty()) return call("assertNotNull", claim.actual);
    if (claim.expected == "null") return call("assertNull", claim.actual);
    if (claim.is_flag) return call(claim.expected == "true" ? "assertTrue" : "assertFalse", claim.actual);
    const bool is_reversed = style.framework == Framework::testng;
    return call(claim.is_array && !is_reversed ? "assertArrayEquals" : "assertEquals",
                fmt::format("{}, {}{}", is_reversed ? claim.actual : claim.expected,
                            is_reversed ? claim.expected : claim.actual, claim.tolerance));
}

std::string claim_text(Imports& imports, const Style& style, const Claim& claim) {
    switch (style.assertions) {
        case Assertions::assertj: return fluent_text(imports, frameworks::assertj_assertions, claim);
        case Assertions::truth: return fluent_text(imports, frameworks::truth_assertions, claim);
        case Assertions::hamcrest: return hamcrest_text(imports, claim);
        case Assertions::of_framework: break;
    }
    return framework_text(imports, style, claim);
}

std::string part_text(Imports& imports, const Style& style, const Expression& text, const std::string& part) {
    if (style.assertions == Assertions::of_framework)
        return framework_text(imports, style, {fmt::format("{}.contains({})", text.operand(), part), "true", true});
    if (style.assertions == Assertions::hamcrest) {
        return fmt::format("{}({}, {}({}))", imports.static_member(frameworks::hamcrest_assertions, "assertThat"),
                           text.text, imports.static_member(frameworks::hamcrest_matchers, "containsString"), part);
    }
    const std::string_view library =
        style.assertions == Assertions::truth ? frameworks::truth_assertions : frameworks::assertj_assertions;
    return fmt::format("{}({}).contains({})", imports.static_member(library, "assertThat"), text.text, part);
}

}  // namespace

std::optional<Expression> expression_for(const Typing& typing, const Value& value) {
    if (value.kind == Value::Kind::null) return Expression{.text = "null", .is_null = true};
    if (value.kind == Value::Kind::object || value.kind == Value::Kind::none) return std::nullopt;
    const sequence::Type type = typing.declarable(value.type);
    if (value.kind == Value::Kind::string) return Expression{string_text(value.text), type};
    if (value.kind == Value::Kind::primitive) return Expression{primitive_text(value.type, value.bits), type};
    if (type.erasure() != value.type) return std::nullopt;
    return Expression{fmt::format("{}.{}", typing.imports().type_name(type), value.text), type};
}

bool prints_plain_array(const sequence::Statement& statement) {
    const sequence::Member& member = statement.member;
    return member.owner == "java/util/Arrays" && member.name == "toString" && member.descriptor.size() > 2 &&
           contains("BSIZ", member.descriptor.substr(2, 1));
}

std::string array_assertion_text(const Typing& typing, const Style& style, const Expression& actual,
                                 const sequence::Statement& printing, std::string_view printed) {
    if (printed == "null") return claim_text(typing.imports(), style, {actual.text, "null"});
    const std::string type = typing.imports().type_name(sequence::parse_type(printing.member.descriptor.substr(1, 2)));
    const std::string expected = fmt::format("new {} {{{}}}", type, printed.substr(1, printed.size() - 2));
    const std::string array =
        typing.assignable(actual, sequence::parse_type(printing.member.descriptor.substr(1, 2))).text;
    return claim_text(typing.imports(), style, {.actual = array, .expected = expected, .is_array = true});
}

std::string assertion_text(const Typing& typing, const Style& style, Expression actual,
                           const Expectation& expectation) {
    Imports& imports = typing.imports();
    Value value = expectation.value;
    if (expectation.is_part) {
        const Expression text = typing.assignable(actual, sequence::parse_type(sequence::string_type));
        return part_text(imports, style, text, string_text(value.text));
    }
    if (value.kind == Value::Kind::enum_constant && !expression_for(typing, value)) {
        actual.text = typing.cast(actual, sequence::Type::of_class("java/lang/Enum")).operand() + ".name()";
        value = {Value::Kind::string, std::string(sequence::string_type), 0, value.text};
    }
    Claim claim{actual.text, expression_for(typing, value).value_or(Expression()).text};
    if (value.kind == Value::Kind::primitive) {
        const bool is_boxed = actual.type.kind != sequence::Type::Kind::primitive;
        claim.is_flag = value.type == "Z" && !is_boxed;
        if (is_boxed && style.assertions == Assertions::of_framework) {
            const std::string box = imports.class_name(sequence::class_of(sequence::boxed(value.type)));
            claim.expected = fmt::format("{}.valueOf({})", box, claim.expected);
        }
        if (!is_boxed && (value.type == "F" || value.type == "D"))
            claim.tolerance = ", " + primitive_text(value.type, 0);
    }
    return claim_text(imports, style, claim);
}

}  // namespace fika::junit
