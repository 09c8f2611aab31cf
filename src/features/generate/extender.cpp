#include "combinatorial.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/search/builder.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::generate {
namespace {

using program::Class;
using sequence::Variable;

/// A row keeps the furthest that any of its sequences came.
void note_on_row(Row& row, Row::State state, std::string detail) {
    if (state <= row.state) return;
    row.state = state;
    row.detail = std::move(detail);
}

void note_lack(Row& row, std::string_view type) {
    const std::string_view name = sequence::class_of(type);
    note_on_row(row, Row::State::no_object, replaced(name.empty() ? type : name, '/', '.'));
}

class Assembler {
public:
    Assembler(const program::Method& method, const Initialiser& initialiser, search::ComponentManager& manager,
              sequence::Sequence& out)
        : initialiser_(initialiser),
          manager_(manager),
          package_(method.owner->package()),
          hints_{.methods = {&method}, .classes = {method.owner}},
          builder_(manager, hints_, package_, out),
          out_(out) {}

    std::optional<Variable> object(const Class& type) {
        const std::vector<const search::Component*> components = initialiser_.components(type, package_);
        if (components.empty()) return builder_.object(sequence::Type::of_class(type.name()), 1);
        const search::Component& component = *manager_.random.pick_early(components);
        return out_.append(component.sequence) + component.object;
    }

    std::optional<Variable> argument(const std::string& type, const sequence::Type& declared,
                                     const search::Purpose& purpose) {
        const Class* wanted = manager_.types.find(type);
        if (wanted != nullptr && wanted->origin() != program::Origin::platform) return object(*wanted);
        if (type == sequence::object_type)
            return out_.add(sequence::construct({"java/lang/Object", "<init>", "()V"}, {}));

        // An `ArrayList<String>` for a `List<String>`.
        sequence::Type generic = sequence::parse_type(type);
        if (wanted != nullptr && declared.is_class() && !declared.has_variables() &&
            sequence::Types::signature(*wanted).type_parameters.size() == declared.arguments.size()) {
            generic.arguments = without_wildcards(declared).arguments;
        }
        // The builder may come up with null or a subclass, which a sequence of its own can be thrown away for.
        constexpr unsigned most_tries = 6;
        for (unsigned tries = 1;; ++tries) {
            sequence::Sequence component;
            const Variable made = search::Builder(manager_, hints_, package_, component).value(generic, purpose, 1);
            const bool is_null = component[made].operation == sequence::Operation::null;
            const bool is_exact =
                wanted == nullptr || wanted->access().is_abstract() || sequence::boxed(component[made].type) == type;
            if (!is_null && (is_exact || tries == most_tries)) return out_.append(component) + made;
            if (tries == most_tries) return std::nullopt;
        }
    }

private:
    const Initialiser& initialiser_;
    search::ComponentManager& manager_;
    std::string_view package_;
    construction::Hints hints_;
    search::Builder builder_;
    sequence::Sequence& out_;
};

bool is_just(const sequence::Value& value, std::string_view type, const sequence::Types& types) {
    if (value.kind == sequence::Value::Kind::null) return false;
    const Class* wanted = types.find(type);
    return wanted == nullptr || wanted->access().is_abstract() || sequence::boxed(value.type) == type;
}

}  // namespace

sequence::Sequence extend(const MethodPlan& plan, Row& row, const Initialiser& initialiser,
                          search::ComponentManager& manager) {
    const program::Method& method = *plan.method;
    const construction::Action* action = manager.actions.of(method);
    sequence::Sequence sequence;
    Assembler assembler(method, initialiser, manager, sequence);

    const bool has_receiver = action != nullptr && action->needs_receiver();
    std::optional<Variable> receiver;
    if (has_receiver) receiver = assembler.object(*method.owner);
    if (action == nullptr || (has_receiver && !receiver)) {
        note_lack(row, sequence::descriptor_of(method.owner->name()));
        return {};
    }
    std::vector<Variable> arguments;
    for (std::size_t at = 0; at < row.choices.size(); ++at) {
        const std::string& type = plan.parameters[at].types[row.choices[at]];
        const std::optional<Variable> made =
            assembler.argument(type, action->signature.parameters[at], {action, action->roles[at]});
        if (!made) {
            note_lack(row, type);
            return {};
        }
        arguments.push_back(*made);
    }
    sequence.add(receiver                        ? sequence::call(action->member, *receiver, arguments)
                 : method.info->is_constructor() ? sequence::construct(action->member, arguments)
                                                 : sequence::call_static(action->member, arguments));
    return sequence;
}

void judge(const MethodPlan& plan, Row& row, const sequence::Sequence& sequence, const SequenceRun& run,
           const sequence::Types& types) {
    if (run.end == SequenceRun::End::abandoned) return;
    const Variable last = sequence.size() - 1;
    const std::span<const Variable> inputs = sequence[last].inputs;
    const bool is_lost = run.values.empty() && search::seconds_lost_by(run) > 0;
    const std::size_t receivers = inputs.size() - row.choices.size();
    for (std::size_t at = 0; at < inputs.size() && !is_lost; ++at) {
        const std::string type = at < receivers ? sequence::descriptor_of(plan.method->owner->name())
                                                : plan.parameters[at - receivers].types[row.choices[at - receivers]];
        const bool exists =
            inputs[at] < run.statements_run() && run.values[inputs[at]].kind != sequence::Value::Kind::null;
        if (!exists || (at >= receivers && !is_just(run.values[inputs[at]], type, types))) return note_lack(row, type);
    }
    if (run.completed() && search::is_clean(run)) return note_on_row(row, Row::State::covered, {});
    note_on_row(row, Row::State::failed,
                !run.side_effect.empty() ? "it " + run.side_effect
                : !run.failure.empty()   ? run.failure.front().type
                                         : run.problem);
}

}  // namespace fika::generate
