#include "polish.hpp"

#include <algorithm>
#include <map>

#include "fika/support/base/strings.hpp"
#include "fika/synthesis/junit/test_class.hpp"
#include "fika/synthesis/search/builder.hpp"
#include "fika/synthesis/search/editing.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::generate {
namespace {

using sequence::Operation;
using sequence::Sequence;
using sequence::Statement;
using sequence::Variable;

class Polisher {
public:
    Polisher(Sequence sequence, std::string_view package, search::ComponentManager& manager,
             const std::function<bool(const Sequence&)>& still_works)
        : best_(std::move(sequence)), package_(package), manager_(manager), still_works_(still_works) {}

    Sequence run(std::span<const sequence::Value> values) && {
        for (Variable at = 0; at < values.size() && at + 1 < best_.size(); ++at) fold(at, values[at]);
        for (Variable at = best_.size(); at-- > 0;) unshare(at);
        for (Variable at = best_.size(); at > 0; at = std::min(at - 1, best_.size())) remake(at - 1);
        for (Variable at = 0; at < best_.size(); ++at) {
            mock_if_null(at);
            mock_if_anonymous(at);
        }
        return std::move(best_);
    }

private:
    [[nodiscard]] bool is_of_project(std::string_view name) const {
        return manager_.types.program().find_in_project(name) != nullptr;
    }

    /// How much a reader has to take in, and to wonder at.
    [[nodiscard]] double clutter_of(const Sequence& sequence) const {
        double sum = 2.0 * static_cast<double>(junit::casts_in(manager_.types, manager_.style, package_, sequence));
        for (const Statement& statement : sequence.statements) {
            sum += statement.operation == Operation::null ? 2.5 : statement.is_constant() ? 0.2 : 1;
            sum += static_cast<double>(statement.answers.size());
            if (statement.operation == Operation::stand_in && !is_of_project(statement.member.owner)) sum += 3;
            if (statement.operation == Operation::construct && statement.member.owner.starts_with("java/util/") &&
                !construction::is_among(after_last(statement.member.owner, '/'), " ArrayList HashMap HashSet "))
                sum += 0.3;
            if (statement.operation == Operation::construct && statement.member.owner.ends_with("Exception")) sum += 1;
        }
        return sum;
    }

    /// Whether the JDK's classes for texts and numbers work it out from constants.
    [[nodiscard]] bool is_computed(Variable at) const {
        const Statement& statement = best_[at];
        if (statement.operation == Operation::literal) return true;
        const std::string& owner = statement.member.owner;
        const bool is_value = owner.starts_with("java/lang/String") || owner.starts_with("java/math/") ||
                              owner == "java/net/URI" ||
                              sequence::is_primitive(sequence::unboxed(sequence::descriptor_of(owner)));
        return ((statement.is_invocation() && is_value) || statement.operation == Operation::array) &&
               std::ranges::all_of(statement.inputs, [&](Variable input) { return is_computed(input); });
    }

    /// A call that is only a roundabout way to a constant, or to null.
    void fold(Variable at, const sequence::Value& value) {
        using Kind = sequence::Value::Kind;
        constexpr std::size_t longest_text = 60;
        if (!best_[at].is_invocation() || best_.use_counts()[at] == 0) return;
        Sequence changed = best_;
        if (value.kind == Kind::null) {
            changed[at] = sequence::null_of(best_[at].type);
        } else if (value.type == best_[at].type && value.kind != Kind::object && value.kind != Kind::enum_constant &&
                   value.text.size() <= longest_text && is_computed(at)) {
            changed[at] = {.operation = Operation::literal, .type = value.type, .bits = value.bits, .text = value.text};
        } else {
            return;
        }
        if (still_works_(changed)) best_ = std::move(changed);
    }

    /// One empty collection for two parameters takes a raw type.
    void unshare(Variable at) {
        const Statement made = best_[at];
        if (made.operation != Operation::construct || !made.inputs.empty() ||
            !made.member.owner.starts_with("java/util/") || best_.use_counts()[at] < 2 ||
            junit::casts_in(manager_.types, manager_.style, package_, best_) == 0)
            return;
        Variable user = best_.size() - 1;
        while (std::ranges::count(best_[user].inputs, at) == 0) --user;
        Sequence changed = search::rewritten(best_, user, [&](Sequence& before, Statement& next) {
            *std::find(next.inputs.rbegin(), next.inputs.rend(), at) = before.add(made);
        });
        if (still_works_(changed)) best_ = std::move(changed);
    }

    /// The narrowest type that a user of the variable asks for.
    [[nodiscard]] sequence::Type type_wanted(Variable object) const {
        sequence::Type wanted;
        for (const Statement& user : best_.statements) {
            const std::vector<std::string> types = input_types(best_, user);
            const construction::Action* action = user.is_invocation() ? manager_.actions.of(user) : nullptr;
            const std::size_t receivers = user.operation == Operation::call ? 1 : 0;
            for (std::size_t at = 0; at < types.size(); ++at) {
                if (user.inputs[at] != object ||
                    (wanted != sequence::Type() && !manager_.types.is_subtype(types[at], wanted.erasure())))
                    continue;
                wanted = sequence::parse_type(types[at]);
                if (action == nullptr || at < receivers) continue;
                const sequence::Type& generic = action->signature.parameters[at - receivers];
                if (!generic.has_variables() && generic.erasure() == types[at]) wanted = generic;
            }
        }
        return wanted;
    }

    /// Many ways are drawn, since that costs no run.
    void remake(Variable at) {
        constexpr unsigned draws = 24;
        constexpr unsigned most_runs = 4;
        const sequence::Type type = type_wanted(at);
        const bool is_null = best_[at].operation == Operation::null;
        if ((best_[at].is_constant() && !is_null) || !type.is_class()) return;
        if (type.erasure() == sequence::object_type || type.erasure() == sequence::string_type) {
            Sequence changed = best_;
            changed[at] = sequence::string_literal(search::plain_word);
            if (is_null && still_works_(changed)) best_ = std::move(changed);
            return;
        }
        const double clutter_now = clutter_of(best_);
        std::map<double, Sequence> by_clutter;
        for (unsigned draw = 0; draw < draws; ++draw) {
            std::optional<Variable> made;
            Variable moved = 0;
            Sequence changed = search::rewritten(best_, at, [&](Sequence& before, Statement&) {
                made = search::Builder(manager_, no_hints_, package_, before).object(type, 1);
                moved = before.size();
            });
            if (!made) continue;
            for (Statement& statement : changed.statements) std::ranges::replace(statement.inputs, moved, *made);
            changed = search::swept(search::without(changed, moved));
            if (!junit::can_write(manager_.style, changed) || !manager_.types.is_accessible(changed, package_))
                continue;
            if (const double clutter = clutter_of(changed); clutter < clutter_now - 0.1)
                by_clutter.emplace(clutter, std::move(changed));
        }
        for (unsigned runs = 0; auto& entry : by_clutter) {
            if (++runs > most_runs) return;
            if (!still_works_(entry.second)) continue;
            best_ = std::move(entry.second);
            return;
        }
    }

    void mock_if_null(Variable at) {
        const program::Class* type =
            best_[at].operation == Operation::null ? manager_.types.find(best_[at].type) : nullptr;
        if (type == nullptr || !manager_.can_mock(*type, package_) ||
            !(type->access().is_interface() || manager_.injection_points(*type).is_component))
            return;
        Sequence changed = best_;
        changed[at] = sequence::mock(type->name());
        if (still_works_(changed)) best_ = std::move(changed);
    }

    /// The pool has those that were made as receivers, whose own code had to run.
    void mock_if_anonymous(Variable at) {
        const Statement& made = best_[at];
        if (made.operation != Operation::stand_in || made.is_mock() || made.member.descriptor != "()V") return;
        const program::Class& type = *manager_.types.find(made.type);
        const bool is_lambda = type.access().is_interface() && manager_.types.abstract_methods(type).size() == 1;
        if (is_lambda || !manager_.can_mock(type, package_)) return;
        Sequence changed = best_;
        changed[at] = sequence::mock(type.name(), made.inputs, made.answers);
        changed[at].generic_type = made.generic_type;
        if (still_works_(changed)) best_ = std::move(changed);
    }

    Sequence best_;
    std::string_view package_;
    search::ComponentManager& manager_;
    const std::function<bool(const Sequence&)>& still_works_;
    construction::Hints no_hints_;
};

}  // namespace

Sequence polished(Sequence sequence, std::span<const sequence::Value> values, std::string_view package,
                  search::ComponentManager& manager, const std::function<bool(const Sequence&)>& still_works) {
    return Polisher(std::move(sequence), package, manager, still_works).run(values);
}

}  // namespace fika::generate
