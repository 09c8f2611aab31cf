#include "test_method.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "fika/model/frameworks/apis.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/junit/literals.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::junit {
namespace {

using sequence::descriptor_of;
using sequence::Operation;
using sequence::Statement;
using sequence::Value;
using sequence::Variable;

/// Past these, an expression reads better with a name.
constexpr std::size_t longest_inner_argument = 44;
constexpr std::size_t longest_inner_receiver = 64;
constexpr std::size_t longest_inner_total = 90;

class MethodWriter {
public:
    MethodWriter(const Typing& typing, Version version, const Test& test, Helpers& helpers)
        : typing_(typing),
          types_(typing.types()),
          imports_(typing.imports()),
          version_(version),
          test_(test),
          helpers_(helpers),
          uses_(test.sequence.use_counts()),
          values_(test.sequence.size()) {}

    std::string write(std::string_view name) {
        // A variable would obscure the package of a class that has to be written in full.
        scope_.reserve("java");
        for (const Statement& statement : test_.sequence.statements) {
            if (contains(statement.member.owner, "/")) scope_.reserve(split(statement.member.owner, '/')[0]);
            if (statement.operation == Operation::stand_in) reserve_inherited_fields(types_, statement, scope_);
        }
        for (Variable at = 0; at < test_.sequence.size(); ++at) write_statement(at);
        declare_pending();

        const bool modern = version_ == Version::junit5;
        return fmt::format("{}    @{}{}\n    {}void {}(){} {{\n{}    }}\n", comment_lines(test_.comment, "    "),
                           imports_.class_name(api().test), expected_, modern ? "" : "public ", name, throws_clause(),
                           body_);
    }

private:
    void write_statement(Variable at) {
        const Statement& statement = test_.sequence[at];
        const bool throws = test_.thrown && at + 1 == test_.sequence.size();
        const auto expectation = std::ranges::find(test_.expectations, at, &Expectation::variable);
        const bool expected = expectation != test_.expectations.end() && !throws;
        if (!throws && !expected && is_plain(at)) {
            values_[at] = expression_of(typing_, statement, {}, scope_, helpers_);
            return;
        }

        // Only the statement itself belongs in a `try`, and a stand-in would run what is written inside it too late.
        if (throws || statement.operation == Operation::stand_in) declare_pending();
        take_pending(statement);
        Expressions inputs;
        for (const Variable input : statement.inputs) inputs.push_back(values_[input]);
        const Expression value = expression_of(typing_, statement, std::move(inputs), scope_, helpers_);
        if (statement.yields()) values_[at] = as_declared(typing_, statement, value);

        const bool can_be_inner = statement.yields() && !values_[at].context_bound;
        if (can_be_inner && uses_[at] == 1 && !expected) return pending_.push_back(at);
        declare_pending();
        const bool stands_alone = !statement.yields() || (uses_[at] == 0 && !expected && statement.is_invocation());
        if (throws) return write_throwing(stands_alone ? value.text : declaration(at), stands_alone);
        if (stands_alone) return line(value.text + ';');
        if (!expected || uses_[at] > 0 || !can_be_inner) line(declaration(at) + ';');
        if (expected) line(assertion(values_[at], expectation->value) + ';');
    }

    /// Whether it is simply written out wherever it is used.
    [[nodiscard]] bool is_plain(Variable at) const {
        const Statement& statement = test_.sequence[at];
        if (statement.is_constant()) return true;
        if (statement.operation != Operation::get_static || uses_[at] == 0) return false;
        const classfile::FieldInfo* field = types_.find_field(statement.member);
        return field != nullptr && field->access.is_enum();
    }

    /// Leaves the newest pending expressions to be written inside `statement`, as far as they run in the same order.
    void take_pending(const Statement& statement) {
        std::size_t total = 0;
        for (std::size_t at = statement.inputs.size(); at-- > 0;) {
            const Variable input = statement.inputs[at];
            if (!std::ranges::binary_search(pending_, input)) continue;
            const bool is_receiver = at == 0 && statement.operation == Operation::call;
            const std::size_t length = values_[input].text.size();
            total += length;
            if (pending_.back() != input || total > longest_inner_total ||
                length > (is_receiver ? longest_inner_receiver : longest_inner_argument)) {
                return declare_pending();
            }
            pending_.pop_back();
        }
    }

    void declare_pending() {
        for (const Variable variable : std::exchange(pending_, {})) line(declaration(variable) + ';');
    }

    /// From here on, the value goes by its name.
    std::string declaration(Variable at) {
        const Expression value = values_[at];
        const sequence::Member& member = test_.sequence[at].member;
        const bool is_getter = member.name.size() > 3 && member.name.starts_with("get") && member.name[3] <= 'Z';
        std::string wish = is_getter ? decapitalised(member.name.substr(3)) : variable_name_for(value.type.erasure());
        if (identifier(wish) != wish) wish = "value";
        values_[at] = {.text = scope_.declare(wish), .type = value.type};
        return fmt::format("{} {} = {}", imports_.type_name(value.type), values_[at].text, value.text);
    }

    [[nodiscard]] const frameworks::JUnitApi& api() const {
        return version_ == Version::junit5 ? frameworks::junit5_api : frameworks::junit4_api;
    }

    std::string assert_call(std::string_view method, const std::string& arguments) {
        return fmt::format("{}({})", imports_.static_member(api().assertions, method), arguments);
    }

    std::string assertion(const Expression& actual, const Value& value) {
        const auto equals = [&](const std::string& expected, const std::string& found) {
            return assert_call("assertEquals", fmt::format("{}, {}", expected, found));
        };
        switch (value.kind) {
            case Value::Kind::null: return assert_call("assertNull", actual.text);
            case Value::Kind::string: return equals(string_text(value.text), actual.text);
            case Value::Kind::enum_constant:
                if (const sequence::Type type = typing_.declarable(value.type); type.erasure() == value.type) {
                    return equals(fmt::format("{}.{}", imports_.type_name(type), value.text), actual.text);
                }
                return equals(string_text(value.text),
                              typing_.cast(actual, sequence::Type::of_class("java/lang/Enum")).operand() + ".name()");
            case Value::Kind::primitive: break;
            default: return assert_call("assertNotNull", actual.text);
        }
        const std::string literal = primitive_text(value.type, value.bits);
        if (actual.type.kind != sequence::Type::Kind::primitive) {
            const std::string box = imports_.class_name(sequence::class_of(sequence::boxed(value.type)));
            return equals(fmt::format("{}.valueOf({})", box, literal), actual.text);
        }
        if (value.type == "Z") return assert_call(value.bits != 0 ? "assertTrue" : "assertFalse", actual.text);
        const bool real = value.type == "F" || value.type == "D";
        return equals(literal, real ? fmt::format("{}, {}", actual.text, primitive_text(value.type, 0)) : actual.text);
    }

    void write_throwing(const std::string& code, bool is_expression) {
        const sequence::Type thrown = typing_.declarable(descriptor_of(test_.thrown->class_name));
        if (test_.thrown->handling == Throw::Handling::caught) {
            line(fmt::format(
                "try {{\n    {};\n}} catch ({} {}) {{\n    // The call is what counts, not how it ends.\n}}", code,
                imports_.class_name(catchable(thrown.name)), scope_.declare("expected")));
        } else if (test_.thrown->handling == Throw::Handling::uncaught) {
            line(code + ';');
        } else if (version_ == Version::junit4) {
            expected_ = fmt::format("(expected = {}.class)", imports_.type_name(thrown));
            line(code + ';');
        } else {
            const std::string body = is_expression ? code : fmt::format("{{\n    {};\n}}", code);
            line(assert_call("assertThrows", fmt::format("{}.class, () -> {}", imports_.type_name(thrown), body)) +
                 ';');
        }
    }

    /// javac refuses to catch a checked exception that nothing declares.
    [[nodiscard]] std::string catchable(const std::string& thrown) const {
        const std::string type = descriptor_of(thrown);
        if (!types_.is_subtype(type, "Ljava/lang/Throwable;")) return "java/lang/Throwable";
        const auto declares = [&](std::string_view declared) {
            const bool may_be_variable = declared == "java/lang/Throwable" || declared == "java/lang/Exception";
            return !may_be_variable && types_.is_subtype(type, descriptor_of(declared));
        };
        if (!types_.is_checked(thrown) ||
            std::ranges::any_of(exceptions_of(test_.sequence.statements.back()), declares)) {
            return thrown;
        }
        return types_.is_subtype(type, "Ljava/lang/Exception;") ? "java/lang/Exception" : "java/lang/Throwable";
    }

    [[nodiscard]] std::vector<std::string_view> exceptions_of(const Statement& statement) const {
        if (statement.operation == Operation::temporary_file) return {"java/io/IOException"};
        if (!statement.member.descriptor.starts_with('(')) return {};
        const program::Method* method = types_.find_method(statement.member);
        return method != nullptr ? sequence::Types::declared_exceptions(*method) : std::vector<std::string_view>();
    }

    std::string throws_clause() {
        std::string_view widest;
        for (const Statement& statement : test_.sequence.statements) {
            for (const std::string_view name : exceptions_of(statement)) {
                if (!types_.is_checked(name) || widest == "java/lang/Throwable") continue;
                const bool is_exception = types_.is_subtype(descriptor_of(name), "Ljava/lang/Exception;");
                widest = is_exception ? "java/lang/Exception" : "java/lang/Throwable";
            }
        }
        return widest.empty() ? "" : " throws " + imports_.class_name(widest);
    }

    void line(const std::string& text) {
        for (const std::string_view part : split(text, '\n')) body_ += fmt::format("        {}\n", part);
    }

    const Typing& typing_;
    const sequence::Types& types_;
    Imports& imports_;
    Version version_;
    const Test& test_;
    Helpers& helpers_;
    std::vector<unsigned> uses_;
    Expressions values_;
    /// Values with one use, not yet written: each goes inside its user, or gets a variable.
    std::vector<Variable> pending_;
    Scope scope_;
    std::string body_;
    std::string expected_;  ///< What follows JUnit 4's `@Test`.
};

}  // namespace

std::string test_method(const Typing& typing, Version version, const Test& test, std::string_view name,
                        Helpers& helpers) {
    return MethodWriter(typing, version, test, helpers).write(name);
}

std::string comment_lines(const std::vector<std::string>& lines, std::string_view indent) {
    std::string text;
    for (const std::string& line : lines) {
        text += fmt::format("{}//{}{}\n", indent, line.empty() ? "" : " ", comment_text(line));
    }
    return text;
}

}  // namespace fika::junit
