#include "recipes.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::symbolic {
namespace {

using program::Class;
using program::Method;
using sequence::descriptor_of;
using sequence::Type;

constexpr std::size_t most_constructors = 8;
constexpr std::size_t most_statics = 3;
constexpr std::size_t most_subtypes = 12;
constexpr std::size_t most_pooled = 3;

/// Few parameters first, and objects count for more than numbers.
std::vector<const Method*> simplest_first(std::vector<const Method*> methods) {
    const auto weight = [](const Method* method) {
        std::size_t sum = 0;
        for (const classfile::Type type : classfile::parse_method_type(method->descriptor()).parameters) {
            sum += !type.is_reference() || type.descriptor == sequence::string_type ? 1 : 3;
        }
        return sum;
    };
    std::ranges::stable_sort(methods, {}, weight);
    return methods;
}

sequence::Statement call_without_receiver(const Method& method, const std::vector<sequence::Variable>& arguments) {
    if (!method.info->is_constructor()) return sequence::call_static(method.ref(), arguments);
    return method.owner->access().is_abstract() ? sequence::stand_in(method.ref(), arguments)
                                                : sequence::construct(method.ref(), arguments);
}

}  // namespace

const Recipe* Recipes::keep(Recipe recipe, bool is_exact) {
    if (!recipe.code.empty()) {
        if (recipe.type.empty()) recipe.type = recipe.code[recipe.result].type;
        recipe.routine = &resolver_.keep(compile(recipe, types_, is_exact));
    }
    return &recipes_.emplace_back(std::move(recipe));
}

const Recipe& Recipes::test() {
    const Method& method = *query_.method;
    const bool has_receiver = !method.access().is_static() && !method.info->is_constructor();
    Recipe recipe;
    if (has_receiver) {
        recipe.add_hole("this", Type::of_class(method.owner->name()));
        recipe.holes[0].is_required = true;
    }
    std::vector<sequence::Variable> arguments = recipe.add_parameters(method, {}, "");
    for (std::size_t at = 0; at < std::min(arguments.size(), query_.arguments.size()); ++at) {
        if (query_.arguments[at].empty()) continue;
        std::erase_if(recipe.holes, [&](const Hole& hole) { return hole.at == arguments[at]; });
        recipe.code.append(query_.arguments[at]);
        arguments[at] = recipe.code.size() - 1;
    }
    recipe.result = recipe.code.add(has_receiver ? sequence::call(method.ref(), 0, arguments)
                                                 : call_without_receiver(method, arguments));
    return *keep(std::move(recipe), true);
}

sequence::Bindings Recipes::bindings_for(const Class& type, const Type& wanted) const {
    Type generic = Type::of_class(type.name());
    for (const sequence::TypeParameter& parameter : sequence::Types::signature(type).type_parameters) {
        generic.arguments.push_back({Type::Kind::variable, parameter.name, {}});
    }
    sequence::Bindings bindings;
    if (const std::optional<Type> above = types_.as_supertype(generic, wanted.name)) match(*above, wanted, bindings);
    return bindings;
}

/// Adds the statement, and a cast if it declares a wider type.
sequence::Variable Recipes::narrowed_to(const Type& wanted, sequence::Sequence& code,
                                        sequence::Statement statement) const {
    const sequence::Variable made = code.add(std::move(statement));
    const std::string type = wanted.erasure();
    return types_.is_subtype(code[made].type, type) ? made : code.add(sequence::cast(type, made));
}

void Recipes::add_call(Makers& makers, const Method& method, const Type& wanted) {
    const bool constructs = method.info->is_constructor();
    sequence::Bindings bindings;
    if (constructs) bindings = bindings_for(*method.owner, wanted);
    if (!constructs) match(sequence::Types::signature(method).result, wanted, bindings);
    Recipe recipe;
    const std::vector<sequence::Variable> arguments = recipe.add_parameters(method, bindings, ".");
    const std::string owner = simple_name(descriptor_of(method.owner->name()));
    const std::string_view list = arguments.empty() ? "()" : "(..)";
    recipe.text =
        constructs ? fmt::format("new {}{}", owner, list) : fmt::format("{}.{}{}", owner, method.name(), list);
    if (constructs && method.owner->access().is_abstract()) recipe.text += " {..}";
    recipe.result = narrowed_to(wanted, recipe.code, call_without_receiver(method, arguments));
    // The JDK's names for its parameters are seldom there, and one value can go by the name of its wrapper.
    if (arguments.size() == 1 && method.owner->origin() == program::Origin::platform) {
        recipe.holes[0].name.clear();
        recipe.holes[0].is_required = method.name() != "ofNullable";
    }
    makers.recipes.push_back(keep(std::move(recipe)));
}

void Recipes::add_constant(Makers& makers, const MemberRef& field, const Type& wanted) {
    Recipe recipe{.text = fmt::format("{}.{}", simple_name(descriptor_of(field.owner)), field.name)};
    recipe.result = narrowed_to(wanted, recipe.code, sequence::get_static(field));
    makers.recipes.push_back(keep(std::move(recipe)));
}

void Recipes::add_pooled(Makers& makers, const std::string& type) {
    std::size_t taken = 0;
    for (sequence::Sequence& code : query_.pool(type)) {
        if (code.empty() || !can_compile(code) || !types_.is_accessible(code, package())) continue;
        Recipe recipe{.code = std::move(code), .text = fmt::format("known {} {}", simple_name(type), ++taken)};
        recipe.result = recipe.code.size() - 1;
        for (sequence::Variable at = 0; at < recipe.result; ++at) {
            const sequence::Statement& statement = recipe.code[at];
            if (statement.operation != sequence::Operation::literal || !sequence::is_primitive(statement.type))
                continue;
            const Term start = Term::constant(sort_of(statement.type[0]), statement.bits);
            recipe.holes.push_back(
                {at, fmt::format(".value{}", at), sequence::parse_type(statement.type), false, start});
        }
        makers.recipes.push_back(keep(std::move(recipe)));
        if (taken == most_pooled) return;
    }
}

/// Returns whether that was all of them.
bool Recipes::add_constructors(Makers& makers, const Class& type, const Type& wanted) {
    if (type.access().is_abstract() && !sequence::Types::is_extensible(type)) return false;
    if (type.access().is_interface()) {
        Recipe recipe{.text = fmt::format("new {}() {{..}}", simple_name(descriptor_of(type.name())))};
        recipe.code.add(sequence::stand_in({type.name(), "<init>", "()V"}));
        if (!wanted.arguments.empty()) recipe.code[0].generic_type = wanted.signature();
        makers.recipes.push_back(keep(std::move(recipe)));
        return false;
    }
    std::vector<const Method*> usable;
    std::size_t all = 0;
    for (const Method& method : type.methods()) {
        if (!method.info->is_constructor()) continue;
        ++all;
        const bool is_for_subclass = type.access().is_abstract() && method.access().is_protected();
        if (is_for_subclass || sequence::Types::is_accessible(type, method.access(), package()))
            usable.push_back(&method);
    }
    usable = simplest_first(std::move(usable));
    usable.resize(std::min(usable.size(), type.in_project() ? most_constructors : most_statics));
    for (const Method* method : usable) add_call(makers, *method, wanted);
    return usable.size() == all;
}

void Recipes::add_statics(Makers& makers, const Class& type, const Type& wanted, bool are_wider) {
    const auto is_usable = [&](classfile::Access access, std::string_view result) {
        return access.is_static() && sequence::Types::is_accessible(type, access, package()) &&
               (are_wider ? types_.is_subtype(wanted.erasure(), result) : types_.is_subtype(result, wanted.erasure()));
    };
    const bool is_enum = type.access().is_enum();
    std::size_t constants = 0;
    for (const classfile::FieldInfo& field : type.file().fields) {
        if (!is_usable(field.access, field.descriptor) || !field.access.is_final()) continue;
        if (is_enum ? field.access.is_enum() : constants++ < most_statics) {
            add_constant(makers, {type.name(), field.name, field.descriptor}, wanted);
        }
    }
    if (is_enum) return;
    std::vector<const Method*> factories;
    for (const Method& method : type.methods()) {
        const bool needs_one = contains(before_last(method.descriptor(), ')'), wanted.erasure());
        if (!needs_one && is_usable(method.access(), after_last(method.descriptor(), ')')))
            factories.push_back(&method);
    }
    factories = simplest_first(std::move(factories));
    factories.resize(std::min(factories.size(), most_statics));
    for (const Method* method : factories) add_call(makers, *method, wanted);
}

void Recipes::add_subtypes(Makers& makers, const Class& type, const Type& wanted) {
    std::size_t found = 0;
    for (const Class* below : types_.program().classes()) {
        if (below == &type || below->access().is_abstract() || !types_.program().lineage(*below).includes(type) ||
            !types_.is_accessible(descriptor_of(below->name()), package())) {
            continue;
        }
        if (++found > most_subtypes) return;
        if (!add_constructors(makers, *below, wanted)) add_statics(makers, *below, wanted);
    }
}

const Makers& Recipes::makers(const Type& type) {
    const auto [position, is_new] = makers_.try_emplace(type.signature());
    Makers& makers = position->second;
    if (!is_new) return makers;
    const std::string descriptor = type.erasure();
    if (type.kind == Type::Kind::array || descriptor == sequence::string_type) {
        makers = {{keep({.type = descriptor})}, true};
        return makers;
    }
    const Class* found = types_.find(descriptor);
    if (found == nullptr || (found->origin() == program::Origin::platform && add_common(makers, type))) return makers;
    if (query_.pool && !found->access().is_enum()) add_pooled(makers, descriptor);

    const bool is_nameable = types_.is_accessible(descriptor, package());
    if (found->access().is_enum()) {
        if (is_nameable) add_statics(makers, *found, type);
        makers.is_whole = is_nameable;
        return makers;
    }
    // A real class says more than a stand-in.
    const bool is_abstract = found->access().is_abstract();
    if (is_nameable && !is_abstract) makers.is_whole = add_constructors(makers, *found, type);
    if (is_nameable) add_statics(makers, *found, type);
    if (found->origin() != program::Origin::platform) add_subtypes(makers, *found, type);
    if (is_nameable && is_abstract) makers.is_whole = add_constructors(makers, *found, type);
    // A class with private constructors often hands itself out as its interface.
    if (is_nameable && makers.recipes.empty()) add_statics(makers, *found, type, true);
    return makers;
}

}  // namespace fika::symbolic
