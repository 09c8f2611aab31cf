#include <algorithm>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"
#include "fika/synthesis/search/editing.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::search {
namespace {

using sequence::Operation;
using sequence::Sequence;
using sequence::Statement;
using sequence::Variable;

/// A word, a name or a short phrase.
bool is_typed_by_person(std::string_view text) {
    const auto is_usual = [](char letter) {
        return is_letter(letter) || is_digit(letter) || contains(" .-@/", {&letter, 1});
    };
    return text.size() >= 3 && text.size() <= 24 && is_letter(text.front()) && std::ranges::all_of(text, is_usual);
}

/// Plainer values for a literal, the plainest first.
std::vector<Statement> plainer_literals(const Statement& literal) {
    if (literal.type == "D" || literal.type == "F")
        return {sequence::real_literal(literal.type, 1), sequence::real_literal(literal.type, 0)};
    if (literal.type == "C") return {sequence::integer_literal("C", 'a')};
    if (sequence::is_primitive(literal.type)) {
        if (literal.bits <= 1) return {};
        return {sequence::integer_literal(literal.type, 1), sequence::integer_literal(literal.type, 0)};
    }
    const std::string& text = literal.text;
    if (is_typed_by_person(text)) return {};
    std::vector<Statement> plainer{literal};
    plainer.front().text = plain_word;
    for (const std::string& shorter :
         {std::string("a"), text.substr(0, text.size() / 2), text.substr(0, text.size() - text.size() / 4)}) {
        const bool is_progress = shorter == "a" ? !text.empty() : text.size() > 40;
        if (is_progress && (literal.operation == Operation::bytes || is_utf8(shorter)))
            plainer.emplace_back(literal).text = shorter;
    }
    return plainer;
}

class Minimiser {
public:
    Minimiser(Sequence sequence, const std::function<bool(const Sequence&)>& still_works, unsigned budget)
        : best_(std::move(sequence)), still_works_(still_works), budget_(budget) {}

    Sequence run() && {
        attempt(best_);
        drop_end();
        for (Variable before = best_.size() + 1; best_.size() < before;) {
            before = best_.size();
            for (const auto pass :
                 {&Minimiser::drop_call, &Minimiser::skip_call, &Minimiser::drop_part, &Minimiser::drop_input})
                each_statement(pass);
        }
        each_statement(&Minimiser::simplify_literal);
        return std::move(best_);
    }

private:
    bool attempt(const Sequence& changed) {
        Sequence candidate = swept(changed);
        if (budget_ == 0 || candidate.empty() || candidate == best_) return false;
        --budget_;
        if (!still_works_(candidate)) return false;
        best_ = std::move(candidate);
        return true;
    }

    /// From the last, so that a success leaves most of the positions still to come as they are.
    void each_statement(void (Minimiser::*pass)(Variable)) {
        for (Variable at = best_.size(); at > 0; at = std::min(at - 1, best_.size())) (this->*pass)(at - 1);
    }

    void drop_end() {
        for (Variable step = best_.size() / 2; step > 0; step /= 2) {
            while (best_.size() > step && attempt(best_.prefix(best_.size() - step))) continue;
        }
    }

    void drop_call(Variable at) {
        if (best_.use_counts()[at] == 0) attempt(without(best_, at));
    }

    /// Uses what went into a fluent call or a wrapper in place of what came out.
    void skip_call(Variable at) {
        const Statement statement = best_[at];
        if (best_.use_counts()[at] == 0 || sequence::is_primitive(statement.type) ||
            statement.operation == Operation::stand_in)
            return;
        for (const Variable input : statement.inputs) {
            const bool may_fit = best_[input].type == statement.type || statement.operation == Operation::cast ||
                                 (statement.operation == Operation::construct && best_[input].type.starts_with('L'));
            if (best_[input].is_constant() || !may_fit) continue;
            Sequence changed = best_;
            for (Statement& user : changed.statements) std::ranges::replace(user.inputs, at, input);
            if (attempt(without(changed, at))) return;
        }
    }

    /// An element of an array, or an answer of a stand-in.
    void drop_part(Variable at) {
        if (best_[at].operation == Operation::array && !best_[at].inputs.empty()) {
            for (const bool first : {false, true}) {
                Sequence changed = best_;
                changed[at].inputs.erase(first ? changed[at].inputs.begin() : changed[at].inputs.end() - 1);
                if (attempt(changed)) return;
            }
        }
        for (std::size_t answer = best_[at].answers.size(); answer-- > 0;) {
            Sequence changed = best_;
            Statement& statement = changed[at];
            const sequence::Answer dropped = statement.answers[answer];
            statement.answers.erase(statement.answers.begin() + static_cast<std::ptrdiff_t>(answer));
            if (takes_input(dropped)) {
                const auto shares = [&](const sequence::Answer& other) {
                    return takes_input(other) && other.index == dropped.index;
                };
                if (std::ranges::any_of(statement.answers, shares)) continue;
                statement.inputs.erase(statement.inputs.begin() + dropped.index);
                for (sequence::Answer& other : statement.answers)
                    other.index -= takes_input(other) && other.index > dropped.index ? 1 : 0;
            }
            const Variable size = best_.size();
            if (attempt(changed) && best_.size() < size) return;
        }
    }

    static bool takes_input(const sequence::Answer& answer) { return answer.kind <= sequence::Answer::Kind::throws; }

    /// A constant in place of an argument that takes some work to make. A real object or a mock is worth a line or two.
    void drop_input(Variable at) {
        const std::vector<std::string> types = input_types(best_, best_[at]);
        if (!best_[at].is_invocation()) return;
        for (std::size_t input = best_[at].operation == Operation::call ? 1 : 0; input < types.size(); ++input) {
            Variable made = best_[at].inputs[input];
            if (best_[made].is_constant() || (best_[made].is_mock() && types[input] != sequence::object_type)) continue;
            const bool takes_text = types[input] == sequence::string_type || types[input] == sequence::object_type;
            const bool is_small =
                slice(best_, made, at).size() <= 3 && best_[best_[at].inputs[input]].operation != Operation::stand_in;
            if (is_small && !takes_text) continue;
            const Statement constant =
                takes_text ? sequence::string_literal(plain_word) : sequence::default_of(types[input]);
            Sequence changed = rewritten(
                best_, at, [&](Sequence& before, Statement& next) { next.inputs[input] = before.add(constant); });
            if (attempt(changed)) return;
        }
    }

    void simplify_literal(Variable at) {
        if (best_[at].operation != Operation::literal && best_[at].operation != Operation::bytes) return;
        for (const Statement& literal : plainer_literals(best_[at])) {
            Sequence changed = best_;
            changed[at] = literal;
            if (literal == best_[at] || attempt(changed)) return;
            // The code may compare it with an equal one.
            if (std::ranges::count(best_.statements, best_[at]) == 1) continue;
            std::ranges::replace(changed.statements, best_[at], literal);
            if (attempt(changed)) return;
        }
    }

    Sequence best_;
    const std::function<bool(const Sequence&)>& still_works_;
    unsigned budget_;
};

}  // namespace

Sequence minimised(Sequence sequence, const std::function<bool(const Sequence&)>& still_works, unsigned budget) {
    return Minimiser(std::move(sequence), still_works, budget).run();
}

}  // namespace fika::search
