#include "fika/synthesis/search/mutation.hpp"

#include <algorithm>

#include "fika/synthesis/construction/logs.hpp"
#include "fika/synthesis/search/builder.hpp"
#include "fika/synthesis/search/editing.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "odds.hpp"

namespace fika::search {
namespace {

using sequence::Operation;
using sequence::Sequence;
using sequence::Statement;
using sequence::Variable;

class Mutator {
public:
    Mutator(const Individual& parent, const construction::Hints& hints, ComponentManager& manager)
        : parent_(parent), hints_(hints), manager_(manager), random_(manager.random), result_(parent.sequence) {}

    Sequence run() && {
        const bool threw = !parent_.thrown.empty();
        // These need the classes that the parent's objects had, so they come while the numbering is the parent's.
        const double insert = hints_.setters.empty() ? odds::insert_call : odds::insert_call_if_setter_known;
        switch (random_.weighted({odds::change_statement, insert, threw ? 0 : odds::append_call})) {
            case 0: change(); break;
            case 1: insert_call(); break;
            default: append_call();
        }
        while (!result_.empty() && random_.percent(odds::further_change)) change();
        if (hints_.checks_log_level && random_.percent(odds::turn_on_logging)) turn_on_logging();
        return swept(result_);
    }

private:
    Builder builder(Sequence& out) { return {manager_, hints_, parent_.package, out}; }
    [[nodiscard]] bool is_last(Variable at) const { return at + 1 == result_.size(); }

    void turn_on_logging() {
        if (hints_.methods.empty()) return;
        const std::vector<Statement> captures =
            construction::log_captures_for(*hints_.methods.front()->owner, manager_.types);
        if (captures.empty()) return;
        const Statement& capture = random_.pick(captures);
        if (std::ranges::count(result_.statements, capture) == 0) result_ = result_.with_inserted(0, {{capture}});
    }

    void change() {
        if (!parent_.comparisons.empty() && random_.percent(odds::satisfy_comparison)) {
            if (satisfy(result_, random_.pick_early(parent_.comparisons), random_)) return;
        }
        const std::size_t way = random_.weighted(
            {odds::replace_input, odds::nudge_literal, odds::remove_call, odds::repeat_call, odds::remake_object});
        const bool changed = way == 1   ? nudge_literal()
                             : way == 2 ? remove_call()
                             : way == 3 ? repeat_call()
                                        : way == 4 && remake_object();
        if (!changed) replace_input();
    }

    template <typename Weight>
    std::optional<Variable> choose(const Weight& weight_of) {
        WeightedChoice<const Statement> choice(random_);
        for (Variable at = 0; at < result_.size(); ++at) choice.offer(&result_[at], weight_of(at));
        if (choice.chosen() == nullptr) return std::nullopt;
        return static_cast<Variable>(choice.chosen() - result_.statements.data());
    }

    void replace_input() {
        const std::optional<Variable> chosen = choose([&](Variable at) {
            const std::vector<Variable>& inputs = result_[at].inputs;
            const auto is_null = [&](Variable input) { return result_[input].operation == Operation::null; };
            const double usual = std::ranges::any_of(inputs, is_null) ? odds::input_beside_null : 1;
            return static_cast<double>(inputs.size()) * (is_last(at) ? odds::input_of_last_statement : usual);
        });
        if (!chosen) return;
        result_ = rewritten(result_, *chosen, [&](Sequence& before, Statement& statement) {
            const std::size_t receivers =
                statement.operation == Operation::call || statement.operation == Operation::put_field ? 1 : 0;
            std::size_t at = random_.below(statement.inputs.size());
            if (at < receivers) at = random_.below(statement.inputs.size());
            sequence::Type type = sequence::parse_type(input_types(before, statement)[at]);
            // The erasure of a stand-in's result says too little: the caller casts it to a type argument.
            if (statement.operation == Operation::stand_in && type.erasure() == sequence::object_type &&
                random_.percent(odds::keep_type_of_answer)) {
                type = sequence::parse_type(before[statement.inputs[at]].type);
            }
            Purpose purpose{manager_.actions.of(statement), {}};
            if (purpose.action != nullptr && at >= receivers) {
                purpose.role = purpose.action->roles[at - receivers];
                const sequence::Type& generic = purpose.action->signature.parameters[at - receivers];
                if (generic.erasure() == type.erasure()) type = generic;
            }
            statement.inputs[at] = builder(before).value(type, purpose, 1);
        });
    }

    /// Makes an object in another way, and leaves all that is done with it.
    bool remake_object() {
        const std::vector<unsigned> uses = result_.use_counts();
        const std::optional<Variable> chosen =
            choose([&](Variable at) { return result_[at].is_constant() ? 0 : uses[at]; });
        if (!chosen) return false;
        const sequence::Type type = type_of(result_[*chosen]);
        Variable made = 0;
        Variable moved = 0;
        result_ = rewritten(result_, *chosen, [&](Sequence& before, Statement&) {
            made = builder(before).value(type, {}, 1);
            moved = before.size();
        });
        for (Statement& statement : result_.statements) std::ranges::replace(statement.inputs, moved, made);
        result_ = without(result_, moved);
        return true;
    }

    bool nudge_literal() {
        const std::optional<Variable> chosen = choose([&](Variable at) {
            const Operation operation = result_[at].operation;
            return operation == Operation::literal ? 1 : operation == Operation::bytes ? odds::nudge_of_bytes : 0;
        });
        if (chosen) Literals(manager_, hints_).nudge(result_[*chosen]);
        return chosen.has_value();
    }

    bool remove_call() {
        const std::vector<unsigned> uses = result_.use_counts();
        const std::optional<Variable> chosen =
            choose([&](Variable at) { return uses[at] == 0 && at + 1 < result_.size() ? 1 : 0; });
        if (chosen) result_ = without(result_, *chosen);
        return chosen.has_value();
    }

    bool repeat_call() {
        const std::optional<Variable> chosen = choose([&](Variable at) {
            return result_[at].operation != Operation::call ? 0 : is_last(at) ? odds::repeat_of_last_call : 1;
        });
        if (chosen) result_ = rewritten(result_, *chosen, [](Sequence& before, Statement& next) { before.add(next); });
        return chosen.has_value();
    }

    [[nodiscard]] const program::Class* class_below(std::size_t end, Variable at) const {
        return at < std::min(end, parent_.classes.size()) ? parent_.classes[at] : nullptr;
    }

    /// One of the parent's objects below `end`, and more likely one that the last statement uses or yields.
    std::optional<Variable> choose_object(std::size_t end) {
        const std::vector<Variable>& last_inputs = result_.statements.back().inputs;
        return choose([&](Variable at) {
            const program::Class* type = class_below(end, at);
            if (type == nullptr || type->access().is_enum()) return 0.0;
            const bool is_near = is_last(at) || std::ranges::count(last_inputs, at) > 0;
            return (is_near ? odds::object_near_last_statement : 1) *
                   (type->in_project() || is_last(at) ? 1 : odds::object_of_library);
        });
    }

    void insert_call() {
        const Variable last = result_.size() - 1;
        if (!hints_.setters.empty() && random_.percent(odds::insert_hinted_setter)) {
            const construction::Action& setter = *random_.pick_early(hints_.setters);
            const std::string owner = sequence::descriptor_of(setter.member.owner);
            const std::optional<Variable> object = choose([&](Variable at) {
                const program::Class* type = class_below(last, at);
                return type != nullptr && manager_.types.is_subtype(sequence::descriptor_of(type->name()), owner);
            });
            if (setter.visibility.allows(parent_.package) && (object || !setter.needs_receiver())) {
                const std::optional<Variable> receiver = setter.needs_receiver() ? object : std::optional<Variable>();
                return insert_after(receiver.value_or(0), [&](Builder& at) { at.perform(setter, receiver, 1); });
            }
        }
        const std::optional<Variable> object = choose_object(last);
        if (!object) return change();
        insert_after(*object, [&](Builder& at) {
            at.exercise(*object, *parent_.classes[*object], random_.percent(odds::insert_only_setter), 1);
        });
    }

    /// Just before the last statement, or straight after `object`, so that those who copy its state see the change.
    void insert_after(Variable object, const std::function<void(Builder&)>& add) {
        const Variable last = result_.size() - 1;
        result_ = rewritten(result_, random_.percent(odds::insert_before_last) ? last : std::min(object + 1, last),
                            [&](Sequence& before, Statement&) {
                                Builder at = builder(before);
                                add(at);
                            });
    }

    void append_call() {
        const std::optional<Variable> object = choose_object(result_.size());
        if (!object || !builder(result_).exercise(*object, *parent_.classes[*object], false)) change();
    }

    const Individual& parent_;
    const construction::Hints& hints_;
    ComponentManager& manager_;
    Random& random_;
    Sequence result_;
};

}  // namespace

Sequence mutant_of(const Individual& parent, const construction::Hints& hints, ComponentManager& manager) {
    return Mutator(parent, hints, manager).run();
}

}  // namespace fika::search
