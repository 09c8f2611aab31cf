#include <algorithm>

#include <fmt/core.h>

#include "fika/synthesis/junit/literals.hpp"
#include "witness.hpp"

namespace fika::symbolic {
namespace {

using sequence::Operation;
using sequence::Statement;
using sequence::Variable;

class InputPrinter {
public:
    InputPrinter(const sequence::Sequence& code, Variable end) : code_(code), end_(end) {}

    std::string print(Variable variable) {
        if (std::ranges::count(open_, variable) > 0) return "(cycle)";
        if (!code_[variable].is_constant() && ++objects_ > 24) return "...";
        open_.push_back(variable);
        std::string text = made(code_[variable]);
        std::string changes;
        for (Variable at = variable + 1; at < end_; ++at) {
            if (!code_[at].inputs.empty() && code_[at].inputs[0] == variable && !is_open(at))
                changes += change(code_[at]);
        }
        open_.pop_back();
        return changes.empty() ? text : fmt::format("{} {{{} }}", text, changes);
    }

private:
    [[nodiscard]] bool is_open(Variable variable) const { return std::ranges::count(open_, variable) > 0; }

    std::string list(std::span<const Variable> variables) {
        std::string text;
        for (const Variable& each : variables) text += (&each == variables.data() ? "" : ", ") + print(each);
        return text;
    }

    std::string made(const Statement& statement) {
        const std::span<const Variable> inputs = statement.inputs;
        const std::string type = statement.yields() ? simple_name(statement.type) : "";
        const sequence::Member& member = statement.member;
        const auto owner = [&] { return simple_name(sequence::descriptor_of(member.owner)); };
        switch (statement.operation) {
            case Operation::literal:
                return sequence::is_primitive(statement.type) ? junit::primitive_text(statement.type, statement.bits)
                                                              : junit::string_text(statement.text);
            case Operation::null: return "null";
            case Operation::class_literal: return simple_name(statement.text) + ".class";
            case Operation::array: return '{' + list(inputs) + '}';
            case Operation::sized_array:
                return fmt::format("new {}[{}]", simple_name(statement.type.substr(1)), list(inputs));
            case Operation::construct: return fmt::format("new {}({})", type, list(inputs));
            case Operation::call: {
                const std::string receiver = print(inputs[0]);
                return fmt::format("{}.{}({})", receiver, member.name, list(inputs.subspan(1)));
            }
            case Operation::call_static: return fmt::format("{}.{}({})", owner(), member.name, list(inputs));
            case Operation::get_static: return fmt::format("{}.{}", owner(), member.name);
            case Operation::stand_in: {
                std::string text =
                    fmt::format("new {}({}) {{", type, list(inputs.first(inputs.size() - statement.answers.size())));
                for (const sequence::Answer& answer : statement.answers)
                    text += fmt::format(" {}() -> {};", answer.name, print(inputs[answer.index]));
                return text + " }";
            }
            default: return "a " + type;
        }
    }

    std::string change(const Statement& statement) {
        const auto rest = std::span(statement.inputs).subspan(1);
        if (statement.operation == Operation::put_field)
            return fmt::format(" {} = {};", statement.member.name, list(rest));
        if (statement.operation == Operation::call) return fmt::format(" {}({});", statement.member.name, list(rest));
        if (statement.operation != Operation::put_element) return {};
        return fmt::format(" [{}] = {};", print(rest[0]), print(rest[1]));
    }

    const sequence::Sequence& code_;
    Variable end_;
    std::vector<Variable> open_;
    unsigned objects_ = 0;
};

}  // namespace

std::string describe_variable(const sequence::Sequence& code, Variable variable, Variable end) {
    return InputPrinter(code, end).print(variable);
}

}  // namespace fika::symbolic
