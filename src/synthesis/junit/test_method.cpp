#include "test_method.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "assertions.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/junit/literals.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "mocks.hpp"
#include "wrapping.hpp"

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
    MethodWriter(const Typing& typing, const Style& style, const Test& test, Helpers& helpers)
        : typing_(typing),
          types_(typing.types()),
          imports_(typing.imports()),
          style_(style),
          test_(test),
          helpers_(helpers),
          uses_(test.sequence.use_counts()),
          values_(test.sequence.size()) {}

    std::string write(std::string_view name) {
        // A variable would obscure the package of a class that has to be written in full.
        scope_.reserve("java");
        for (const Statement& statement : test_.sequence.statements) {
            if (contains(statement.member.owner, "/")) scope_.reserve(split(statement.member.owner, '/')[0]);
            if (statement.operation == Operation::stand_in && !statement.is_mock())
                reserve_inherited_fields(types_, statement, scope_);
        }
        if (style_.injection == Injection::inject_mocks) name_fields();
        for (Variable at = 0; at < test_.sequence.size(); ++at) write_statement(at);
        declare_pending();
        while (!indent_.empty()) {
            indent_.resize(indent_.size() - 4);
            line("}");
        }

        const bool modern = style_.framework == Framework::junit5;
        return fmt::format("{}    @{}{}\n{}    {}void {}(){} {{\n{}    }}\n", comment_lines(test_.comment, "    "),
                           imports_.class_name(api_of(style_).test), expected_,
                           has_unread_log_ ? "    @SuppressWarnings(\"try\")\n" : "", modern ? "" : "public ", name,
                           throws_clause(), body_);
    }

private:
    /// Mockito injects only from fields, and into one.
    void name_fields() {
        const std::optional<Variable> object = receiver_of_mocks(test_.sequence);
        if (!object) return;
        const auto add = [&](Variable at, const std::string& name, std::string_view annotation) {
            const Statement& statement = test_.sequence[at];
            const sequence::Type type = typing_.declarable(statement.type, without_wildcards(type_of(statement)));
            scope_.reserve(name);
            fields_[at] = {name, helpers_.fields.try_emplace(name, annotation, type).first->second.second};
        };
        for (const Statement& statement : test_.sequence.statements) {
            if (statement.is_injection()) add(statement.inputs[1], statement.member.name, frameworks::mockito::mock);
        }
        add(*object, scope_.declare(variable_name_for(test_.sequence[*object].type)),
            frameworks::mockito::inject_mocks);
    }

    void write_statement(Variable at) {
        const Statement& statement = test_.sequence[at];
        if (statement.is_injection() && !fields_.empty()) return;
        if (statement.is_mock() && (!statement.answers.empty() || fields_.contains(at))) return write_stubbed(at);
        if (statement.operation == Operation::log_capture) return open_log(at);
        if (statement.operation == Operation::caught) return;
        const bool throws = is_throwing(at);
        const auto expectation = std::ranges::find(test_.expectations, at, &Expectation::variable);
        const bool expected = expectation != test_.expectations.end() && !throws;
        if (!throws && !expected && is_plain(at)) {
            values_[at] = expression_of(typing_, statement, {}, scope_, helpers_);
            return;
        }
        if (statement.operation == Operation::received) {
            declare_pending();
            if (expected)
                line(verification(typing_, statement, values_[statement.inputs[0]], expectation->value) + ';');
            return;
        }
        if (expected && prints_plain_array(statement) && uses_[at] == 0) {
            const Expression array = take_inputs(statement).front();
            declare_pending();
            return line(array_assertion_text(typing_, style_, array, statement, expectation->value.text) + ';');
        }

        // Only the statement itself may throw, and a stand-in would run what is written inside it too late.
        if (throws || (statement.operation == Operation::stand_in && !statement.is_mock())) declare_pending();
        const Expression value = expression_of(typing_, statement, take_inputs(statement), scope_, helpers_);
        if (statement.yields()) values_[at] = is_wanted_as(at, value) ? value : as_declared(typing_, statement, value);
        if (fields_.contains(at)) return write_injected(at);

        const bool can_be_inner = statement.yields() && !values_[at].context_bound;
        if (can_be_inner && uses_[at] == 1 && !expected) return pending_.push_back(at);
        declare_pending();
        const bool stands_alone = !statement.yields() || (uses_[at] == 0 && !expected && statement.is_invocation());
        if (throws) return write_throwing(at, stands_alone ? value.text : declaration(at), stands_alone);
        if (stands_alone) return line(value.text + ';');
        // An expected constant that is evaluated first would initialise its enum in place of the code under test.
        const bool comes_second = expected && expectation->value.kind == Value::Kind::enum_constant &&
                                  style_.assertions == Assertions::of_framework;
        if (!expected || uses_[at] > 0 || !can_be_inner || comes_second ||
            values_[at].text.size() > longest_inner_receiver)
            line(declaration(at) + ';');
        if (expected) line(assertion_text(typing_, style_, values_[at], *expectation) + ';');
    }

    /// The rest of the test stands in its `try`.
    void open_log(Variable at) {
        const Statement& statement = test_.sequence[at];
        declare_pending();
        const Expression made = expression_of(typing_, statement, {}, scope_, helpers_);
        values_[at] = {.text = scope_.declare("log"), .type = made.type};
        line(fmt::format("try ({} {} = {}) {{", log_class(static_cast<frameworks::LogLibrary>(statement.bits)),
                         values_[at].text, made.text));
        indent_ += "    ";
        has_unread_log_ = has_unread_log_ || uses_[at] == 0;
    }

    void write_stubbed(Variable at) {
        const Statement& statement = test_.sequence[at];
        // A call of another mock in the middle of a stubbing would be taken for a part of it.
        const auto may_call_mock = [&](Variable one) { return test_.sequence[one].operation == Operation::call; };
        if (statement.answers.size() > 1 || std::ranges::any_of(pending_, may_call_mock)) declare_pending();
        const Expressions inputs = take_inputs(statement);
        declare_pending();
        values_[at] = fields_.contains(at) ? fields_[at] : mock_expression(typing_, statement);
        if (!fields_.contains(at)) line(declaration(at) + ';');
        for (const std::string& text : stubbings(typing_, style_, statement, values_[at], inputs)) line(text + ';');
    }

    void write_injected(Variable at) {
        declare_pending();
        line(fmt::format("{} = {};", fields_[at].text, values_[at].text));
        values_[at] = fields_[at];
        const std::string_view owner = frameworks::mockito::annotations;
        const bool can_open =
            types_.find_method({owner, "openMocks", "(Ljava/lang/Object;)Ljava/lang/AutoCloseable;"}) != nullptr;
        line(fmt::format("{}.{}(this);", imports_.class_name(owner), can_open ? "openMocks" : "initMocks"));
    }

    Expressions take_inputs(const Statement& statement) {
        take_pending(statement);
        Expressions inputs;
        for (const Variable input : statement.inputs) inputs.push_back(values_[input]);
        return inputs;
    }

    [[nodiscard]] bool is_expected(Variable at) const {
        return uses_[at] == 0 && std::ranges::count(test_.expectations, at, &Expectation::variable) > 0;
    }

    /// Whether its type is only erased to `Object`, and a statement that uses it would have to cast it back.
    [[nodiscard]] bool is_wanted_as(Variable at, const Expression& value) const {
        const std::string type = value.type.erasure();
        if (test_.sequence[at].type != sequence::object_type || typing_.declarable(type, value.type) != value.type)
            return false;
        return std::ranges::any_of(test_.sequence.statements, [&](const Statement& user) {
            const auto input = std::ranges::find(user.inputs, at);
            if (input == user.inputs.end()) return false;
            const std::string wanted =
                input_types(test_.sequence, user).at(static_cast<std::size_t>(input - user.inputs.begin()));
            return wanted != sequence::object_type && types_.is_subtype(type, wanted);
        });
    }

    /// Whether it is simply written out wherever it is used.
    [[nodiscard]] bool is_plain(Variable at) const {
        const Statement& statement = test_.sequence[at];
        if (statement.is_constant()) return true;
        if (statement.operation != Operation::get_static || uses_[at] == 0) return false;
        const classfile::FieldInfo* field = types_.find_field(statement.member);
        if (field == nullptr) return false;
        const sequence::Type type = sequence::parse_type(field->descriptor);
        const bool is_simply_typed = statement.type == field->descriptor && statement.type != sequence::object_type &&
                                     !types_.is_raw(type) && typing_.declarable(statement.type) == type;
        return field->access.is_enum() || (field->access.is_final() && is_simply_typed);
    }

    /// Leaves the newest pending expressions to be written inside `statement`, as far as they run in the same order.
    void take_pending(const Statement& statement) {
        std::size_t total = 0;
        for (std::size_t at = statement.inputs.size(); at-- > 0;) {
            const Variable input = statement.inputs[at];
            if (!std::ranges::binary_search(pending_, input)) continue;
            const bool is_receiver = at == 0 && statement.operation == Operation::call;
            const std::optional<Expression::Elements>& elements = values_[input].elements;
            const std::size_t length = (elements ? elements->list : values_[input].text).size();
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
        if (member.name == "getResourceAsStream") wish = "input";
        if (test_.sequence[at].operation != Operation::construct && is_expected(at)) wish = "result";
        if (identifier(wish) != wish) wish = "value";
        values_[at] = {.text = scope_.declare(wish), .type = value.type};
        return fmt::format("{} {} = {}", imports_.type_name(value.type), values_[at].text, value.text);
    }

    [[nodiscard]] bool is_throwing(Variable at) const {
        const std::vector<Statement>& all = test_.sequence.statements;
        return !test_.thrown.empty() &&
               std::ranges::find(all, Operation::caught, &Statement::operation) - all.begin() == at + 1;
    }

    void write_throwing(Variable at, const std::string& code, bool is_expression) {
        const sequence::Type type = typing_.declarable(descriptor_of(test_.thrown));
        const std::string thrown = imports_.type_name(type);
        if (!style_.has_assert_throws) {
            expected_ = fmt::format("(expected = {}.class)", thrown);
            return line(code + ';');
        }
        const bool is_read = at + 1 < test_.sequence.size() && uses_[at + 1] > 0;
        if (is_read) values_[at + 1] = {.text = scope_.declare("thrown"), .type = type};
        const std::string_view method =
            is_read && style_.framework == Framework::testng ? "expectThrows" : "assertThrows";
        line(fmt::format("{}{}({}.class, () -> {});",
                         is_read ? fmt::format("{} {} = ", thrown, values_[at + 1].text) : "",
                         imports_.static_member(api_of(style_).assertions, method), thrown,
                         is_expression ? code : fmt::format("{{\n    {};\n}}", code)));
    }

    [[nodiscard]] std::vector<std::string_view> exceptions_of(const Statement& statement) const {
        if (statement.operation == Operation::temporary_file) return {"java/io/IOException"};
        std::vector<std::string_view> names;
        const auto add = [&](const sequence::Member& member) {
            const program::Method* method = member.descriptor.starts_with('(') ? types_.find_method(member) : nullptr;
            if (method != nullptr)
                std::ranges::copy(sequence::Types::declared_exceptions(*method), std::back_inserter(names));
        };
        if (!statement.is_mock()) add(statement.member);
        for (const sequence::Answer& answer : statement.answers) {
            if (statement.is_mock()) add({statement.member.owner, answer.name, answer.descriptor});
        }
        return names;
    }

    std::string throws_clause() {
        std::string_view widest;
        for (Variable at = 0; at < test_.sequence.size(); ++at) {
            if (is_throwing(at) && expected_.empty()) continue;
            for (const std::string_view name : exceptions_of(test_.sequence[at])) {
                if (!types_.is_checked(name) || widest == "java/lang/Throwable") continue;
                const bool is_exception = types_.is_subtype(descriptor_of(name), "Ljava/lang/Exception;");
                widest = is_exception ? "java/lang/Exception" : "java/lang/Throwable";
            }
        }
        return widest.empty() ? "" : " throws " + imports_.class_name(widest);
    }

    void line(const std::string& text) {
        for (const std::string_view part : split(text, '\n')) body_ += wrapped_line(indent_ + std::string(part));
    }

    const Typing& typing_;
    const sequence::Types& types_;
    Imports& imports_;
    const Style& style_;
    const Test& test_;
    Helpers& helpers_;
    std::vector<unsigned> uses_;
    Expressions values_;
    /// Values with one use, not yet written: each goes inside its user, or gets a variable.
    std::vector<Variable> pending_;
    std::map<Variable, Expression> fields_;  ///< Those that are fields of the test class.
    Scope scope_;
    bool has_unread_log_ = false;
    std::string body_;
    std::string indent_;    ///< Of the blocks that are open in it.
    std::string expected_;  ///< What follows JUnit 4's `@Test`.
};

}  // namespace

std::string test_method(const Typing& typing, const Style& style, const Test& test, std::string_view name,
                        Helpers& helpers) {
    return MethodWriter(typing, style, test, helpers).write(name);
}

std::string comment_lines(const std::vector<std::string>& lines, std::string_view indent) {
    std::string text;
    for (const std::string& line : lines) {
        text += fmt::format("{}//{}{}\n", indent, line.empty() ? "" : " ", comment_text(line));
    }
    return text;
}

}  // namespace fika::junit
