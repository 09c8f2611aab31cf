#include "fika/synthesis/search/builder.hpp"

#include <algorithm>

#include "fika/support/base/strings.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "odds.hpp"

namespace fika::search {
namespace {

using construction::Action;
using construction::Makers;
using program::Class;
using sequence::descriptor_of;
using sequence::Operation;
using sequence::Statement;
using sequence::Type;
using sequence::Variable;

constexpr unsigned deepest_object = 5;
constexpr Variable longest_built = 60;

bool is_container(const sequence::Types& types, const Class& type) {
    const std::string name = descriptor_of(type.name());
    return types.is_subtype(name, "Ljava/util/Collection;") || types.is_subtype(name, "Ljava/util/Map;");
}

/// Those that have worked are likelier. Null if there is none that `package` can see.
Action* choose_maker(ComponentManager& manager, const Class& type, std::string_view package, bool wants_getters) {
    const Makers::Tiers& tiers = manager.makers.of(type);
    Random& random = manager.random;
    const auto weight = [&](Makers::Tier tier, double share) { return tiers[tier].empty() ? 0 : share; };
    WeightedChoice<Action> choice(random);
    for (unsigned draw = 0; draw < (choice.chosen() == nullptr ? odds::most_maker_draws : odds::maker_draws); ++draw) {
        const std::vector<construction::Maker>& tier = tiers[random.weighted(
            {weight(Makers::exact, odds::maker_of_exact_class), weight(Makers::of_subtype, odds::maker_of_subtype),
             weight(Makers::getter, wants_getters ? odds::getter : odds::getter_where_unwanted)})];
        if (tier.empty()) break;
        Action* action = manager.action_of(random.pick(tier));
        if (action != nullptr && action->visibility.allows(package)) choice.offer(action, action->merit());
    }
    return choice.chosen();
}

}  // namespace

bool Builder::is_too_deep(unsigned depth) const {
    return depth > deepest_object || (depth > 1 && out_.size() > longest_built);
}

std::optional<Variable> Builder::existing(std::string_view type) {
    WeightedChoice<const Statement> choice(random_);
    for (const Statement& statement : out_.statements) {
        if (statement.operation != Operation::null && statement.operation != Operation::log_capture &&
            types_.is_subtype(statement.type, type) && !construction::is_later_supertype(statement.type, type)) {
            choice.offer(&statement, 1);
        }
    }
    if (choice.chosen() == nullptr) return std::nullopt;
    return static_cast<Variable>(choice.chosen() - out_.statements.data());
}

Variable Builder::value(const Type& type, const Purpose& purpose, unsigned depth) {
    const std::string erased = type.erasure();
    if (sequence::is_primitive(erased)) return add(literals_.draw(erased, purpose));
    const bool is_for_jdk = purpose.action != nullptr && purpose.action->owner->origin() == program::Origin::platform;
    if (!is_for_jdk && random_.percent(odds::null_argument)) return add(sequence::null_of(erased));
    if (random_.percent(is_for_jdk ? odds::reuse_argument_for_jdk : odds::reuse_argument)) {
        if (const std::optional<Variable> known = existing(erased)) return *known;
    }
    if (const std::optional<Variable> plain = plain_value(type, purpose, depth)) return *plain;
    const std::optional<Variable> made = object(type, depth);
    return made ? *made : add(sequence::null_of(erased));
}

/// Often one of the subclasses that the hints name.
Type Builder::narrowed(const Type& type) {
    WeightedChoice<const Class> choice(random_);
    const std::string wanted = type.erasure();
    double weight = 1;
    for (const Class* hinted : hints_.classes) {
        if (hinted->name() == type.name || !types_.is_subtype(descriptor_of(hinted->name()), wanted)) continue;
        choice.offer(hinted, weight);
        weight *= odds::decay_of_hints;
    }
    const bool narrows =
        choice.chosen() != nullptr &&
        random_.percent(type.name.starts_with("java/") ? odds::hinted_subtype_of_jdk_type : odds::hinted_subtype);
    return narrows ? Type::of_class(choice.chosen()->name()) : type;
}

std::optional<Variable> Builder::object(const Type& type, unsigned depth) {
    for (const Type& attempt : {narrowed(type), type}) {
        const Class* wanted = types_.find(attempt.erasure());
        if (wanted == nullptr) continue;
        if (const std::optional<Variable> made = make(attempt, *wanted, depth)) return made;
    }
    return std::nullopt;
}

std::optional<Variable> Builder::make(const Type& type, const Class& wanted, unsigned depth) {
    const bool in_jdk = wanted.origin() == program::Origin::platform;
    const bool only_plain = in_jdk && (!type.arguments.empty() || wanted.package() == "java/util") &&
                            wanted.package() != "java/util/function";
    const Component* component = only_plain ? nullptr : manager_.pool.choose(wanted, package_, random_);
    if (component != nullptr && out_.size() + component->sequence.size() > 2 * longest_built) component = nullptr;
    const Action* maker = choose_maker(manager_, wanted, package_, !only_plain && depth < 3);
    if (maker != nullptr && is_too_deep(depth) && (maker->needs_receiver() || !maker->roles.empty())) maker = nullptr;

    const bool by_jdk = maker != nullptr && maker->owner->origin() == program::Origin::platform;
    const double pool_weight = component == nullptr ? 0
                               : in_jdk             ? odds::pooled_for_jdk_type
                                                    : odds::pooled + odds::pooled_per_depth * depth;
    const double maker_weight = maker == nullptr    ? 0
                                : in_jdk && !by_jdk ? odds::project_maker_for_jdk_type
                                                    : odds::maker_besides_merit + maker->merit();
    const double stand_in_weight = !wanted.access().is_abstract()             ? 0
                                   : wanted.package() == "java/util/function" ? odds::stand_in_for_function
                                   : hints_.exceptions.empty()                ? odds::stand_in
                                                                              : odds::stand_in_for_handler;
    std::optional<Variable> made;
    const Class* made_type = &wanted;
    const std::size_t way = random_.weighted({pool_weight, maker_weight, stand_in_weight, weight_of_mock(wanted)});
    if (way == 3) return mock(type, wanted, depth);
    if (way == 2) made = stand_in(type, depth);
    if (made && out_[*made].is_mock()) return made;
    if (!made && component != nullptr && (way == 0 || maker == nullptr)) {
        made = out_.append(component->sequence) + component->object;
        if (random_.percent(odds::pooled_unchanged)) return made;
        made_type = component->type;
    } else if (!made && maker != nullptr) {
        made = perform(*maker, std::nullopt, depth + 1, type);
        const std::string name = descriptor_of(wanted.name());
        if (made && !types_.is_subtype(out_[*made].type, name)) {
            made = types_.is_accessible(name, package_) ? add(sequence::cast(name, *made)) : std::optional<Variable>();
        }
        if (made) made_type = types_.find(out_[*made].type);
        if (made && maker->operation == Operation::construct && !is_too_deep(depth))
            inject(*made, *maker->owner, depth);
    }
    if (!made || made_type == nullptr || made_type->access().is_enum() || is_too_deep(depth)) return made;
    return set_up(*made, *made_type, depth);
}

Variable Builder::set_up(Variable object, const Class& type, unsigned depth) {
    const Operation origin = out_[object].operation;
    if (type.origin() == program::Origin::platform) {
        if (origin != Operation::construct || !is_container(types_, type)) return object;
        const bool is_map = types_.is_subtype(out_[object].type, "Ljava/util/Map;");
        const Action* adder = manager_.actions.of(*types_.find_method(
            is_map
                ? sequence::Member("java/util/Map", "put", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;")
                : sequence::Member("java/util/Collection", "add", "(Ljava/lang/Object;)Z")));
        for (std::size_t count = random_.weighted(odds::elements_of_collection); count > 0; --count)
            perform(*adder, object, depth + 1);
        return object;
    }
    // A constant is shared with the project's other tests.
    if (origin == Operation::get_static) return object;
    const unsigned eagerness = type.name().ends_with("Builder") ? odds::set_up_builder
                               : depth == 0                     ? odds::set_up_outermost
                                                                : odds::set_up_nested;
    for (unsigned count = 0; count < odds::most_setters && random_.percent(eagerness); ++count) {
        const std::optional<Variable> result = exercise(object, type, true, depth + 1);
        // A fluent setter may well return a changed copy.
        if (result && out_[*result].type == out_[object].type) object = *result;
    }
    return object;
}

std::optional<Variable> Builder::exercise(Variable object, const Class& type, bool setters_only, unsigned depth) {
    if (out_[object].is_mock()) return std::nullopt;
    WeightedChoice<const Action> choice(random_);
    const auto offer = [&](const Action* action, double weight) {
        if (action->visibility.allows(package_)) choice.offer(action, weight * action->merit());
    };
    const std::string name = descriptor_of(type.name());
    for (unsigned draw = 0; draw < odds::hinted_setter_draws && !hints_.setters.empty(); ++draw) {
        const Action* setter = random_.pick_early(hints_.setters);
        if (setter->needs_receiver() && types_.is_subtype(name, descriptor_of(setter->member.owner)))
            offer(setter, odds::hinted_setter);
    }
    const construction::Actions::Repertoire& repertoire = manager_.actions.repertoire(type);
    const std::vector<Action*>& choices = setters_only ? repertoire.setters : repertoire.all;
    // A class's own methods come before those that it inherits.
    for (unsigned draw = 0; draw < 2 && !choices.empty(); ++draw)
        offer(draw == 0 ? random_.pick_early(choices) : random_.pick(choices), 1);
    if (choice.chosen() == nullptr) return std::nullopt;
    return perform(*choice.chosen(), object, depth);
}

/// For `T extends A & B`, where an object of the erasure would run, but its text would not compile. Null if none.
const Class* Builder::class_within(const std::vector<Type>& bounds) {
    const Class* first = types_.find(bounds[0].erasure());
    if (first == nullptr) return nullptr;
    WeightedChoice<const Class> choice(random_);
    for (const Class* type : manager_.makers.subtypes(*first)) {
        const std::string name = descriptor_of(type->name());
        const auto is_met = [&](const Type& bound) { return types_.is_subtype(name, bound.erasure()); };
        if (std::ranges::all_of(bounds, is_met) && types_.is_accessible(name, package_)) choice.offer(type, 1);
    }
    return choice.chosen();
}

/// The action's signature without type variables, as far as anything says what they stand for.
sequence::MethodSignature Builder::instantiate(const Action& action, std::optional<Variable> receiver,
                                               const Type& wish) {
    const bool is_generic = action.signature.result.has_variables() ||
                            std::ranges::any_of(action.signature.parameters, &Type::has_variables);
    if (!is_generic) return action.signature;
    sequence::MethodSignature signature =
        receiver ? types_.signature_in(type_of(out_[*receiver]), *action.method) : action.signature;
    sequence::Bindings bindings;
    if (wish.is_class()) {
        match(types_.as_supertype(signature.result, wish.name).value_or(signature.result), without_wildcards(wish),
              bindings);
    }
    for (const sequence::TypeParameter& parameter : signature.type_parameters) {
        if (parameter.bounds.size() > 1 && find_binding(bindings, parameter.name) == nullptr) {
            if (const Class* within = class_within(parameter.bounds))
                bindings.emplace_back(parameter.name, Type::of_class(within->name()));
        }
        const bool fits_text = types_.is_subtype(sequence::string_type, parameter.bounds[0].erasure());
        if (find_binding(bindings, parameter.name) == nullptr && fits_text &&
            random_.percent(odds::string_for_type_variable)) {
            bindings.emplace_back(parameter.name, sequence::parse_type(sequence::string_type));
        }
    }
    bind_to_bounds(signature.type_parameters, bindings);
    for (Type& parameter : signature.parameters) parameter = substitute(parameter, bindings);
    // Nothing holds a method to a result that only its caller names.
    if (signature.result.kind != Type::Kind::variable) signature.result = substitute(signature.result, bindings);
    return signature;
}

std::optional<Variable> Builder::perform(const Action& action, std::optional<Variable> receiver, unsigned depth,
                                         const Type& wish) {
    if (action.needs_receiver() && !receiver) {
        // As with `List<E>.iterator()`, the arguments of a receiver of the JDK are those of the result.
        const bool hands_on = action.owner->package() == "java/util";
        const Type type = Type::of_class(action.member.owner, hands_on ? wish.arguments : std::vector<Type>());
        if (random_.percent(odds::reuse_receiver)) receiver = existing(type.erasure());
        if (!receiver) receiver = plain_value(type, {}, depth);
        if (!receiver) receiver = object(type, depth);
        if (!receiver) return std::nullopt;
    }
    const sequence::MethodSignature signature = instantiate(action, receiver, wish);
    Statement statement{.operation = action.operation, .member = action.member};
    if (receiver) statement.inputs.push_back(*receiver);
    for (std::size_t at = 0; at < signature.parameters.size(); ++at) {
        const Type& generic = signature.parameters[at];
        const bool fits = types_.is_subtype(generic.erasure(), action.erased_parameters[at]);
        statement.inputs.push_back(value(fits ? generic : sequence::parse_type(action.erased_parameters[at]),
                                         {&action, action.roles[at]}, depth));
    }

    statement.type = action.operation == Operation::construct ? descriptor_of(action.member.owner)
                     : action.operation == Operation::put_field
                         ? "V"
                         : std::string(after_last(action.member.descriptor, ')'));
    if (signature.result.is_class() && !signature.result.has_variables()) {
        const std::string result = signature.result.erasure();
        if (result != statement.type && types_.is_subtype(result, statement.type) &&
            types_.is_accessible(result, package_)) {
            statement.type = result;
        }
        if (result == statement.type && !signature.result.arguments.empty())
            statement.generic_type = signature.result.signature();
    }
    return add(std::move(statement));
}

void Builder::replay(const construction::Example& example) {
    std::vector<Variable> moved;
    for (Variable at = 0; at < example.sequence.size(); ++at) {
        Statement statement = example.sequence[at];
        for (Variable& input : statement.inputs) input = moved[input];
        const bool is_hole = std::ranges::binary_search(example.holes, at);
        moved.push_back(is_hole ? value(sequence::parse_type(statement.type), {}, 1) : add(std::move(statement)));
    }
}

}  // namespace fika::search
