#include "recipes.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::symbolic {
namespace {

using construction::Maker;
using program::Class;
using program::Method;
using sequence::descriptor_of;
using sequence::Type;

constexpr std::size_t most_constructors = 8;
constexpr std::size_t most_statics = 3;
constexpr std::size_t most_subtypes = 12;
constexpr std::size_t most_pooled = 3;

/// Each parameter adds to it, and an object more than a number.
std::size_t effort_of(const Maker& maker) {
    if (maker.method == nullptr) return 0;
    std::size_t sum = maker.needs_receiver() ? 3 : 0;
    for (const classfile::Type type : classfile::parse_method_type(maker.method->descriptor()).parameters) {
        sum += !type.is_reference() || type.descriptor == sequence::string_type ? 1 : 3;
    }
    return sum;
}

/// Whether it needs an object of the type in order to make one.
bool takes(const Maker& maker, const Type& type) {
    return maker.method != nullptr && contains(before_last(maker.method->descriptor(), ')'), type.erasure());
}

/// How a condition names it, like `new Node(..)`, `Locale.US` or `URI.create("a")`.
std::string text_of(const Maker& maker, std::string_view sample) {
    const std::string owner = simple_name(descriptor_of(maker.owner->name()));
    if (maker.method == nullptr) return fmt::format("{}.{}", owner, maker.field->name);
    std::string list = maker.method->descriptor().starts_with("()") ? "" : "..";
    if (!sample.empty()) list = fmt::format("\"{}\"", sample);
    if (!maker.is_constructor()) return fmt::format("{}.{}({})", owner, maker.method->name(), list);
    return fmt::format("new {}({}){}", owner, list, maker.owner->access().is_abstract() ? " {..}" : "");
}

/// The solver cannot invent a valid date or algorithm name, so the first text that the maker takes is fixed.
void fill_with_sample(Recipe& recipe, std::string_view sample, const sequence::Types& types) {
    const auto hole = std::ranges::find_if(
        recipe.holes, [&](const Hole& each) { return types.is_subtype(sequence::string_type, each.type.erasure()); });
    if (hole == recipe.holes.end()) return;
    recipe.code[hole->at] = sequence::string_literal(sample);
    recipe.holes.erase(hole);
}

/// A receiver is the recipe's first statement.
sequence::Statement call_of(const Method& method, const std::vector<sequence::Variable>& arguments) {
    if (method.access().is_static()) return sequence::call_static(method.ref(), arguments);
    if (!method.info->is_constructor()) return sequence::call(method.ref(), 0, arguments);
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
    Recipe recipe;
    if (!method.access().is_static() && !method.info->is_constructor()) recipe.add_receiver("this", method);
    std::vector<sequence::Variable> arguments = recipe.add_parameters(method, {}, "");
    for (std::size_t at = 0; at < std::min(arguments.size(), query_.arguments.size()); ++at) {
        if (query_.arguments[at].empty()) continue;
        std::erase_if(recipe.holes, [&](const Hole& hole) { return hole.at == arguments[at]; });
        recipe.code.append(query_.arguments[at]);
        arguments[at] = recipe.code.size() - 1;
    }
    recipe.result = recipe.code.add(call_of(method, arguments));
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

construction::Makers& Recipes::catalogue() {
    if (query_.makers != nullptr) return *query_.makers;
    return own_catalogue_ ? *own_catalogue_ : own_catalogue_.emplace(types_);
}

void Recipes::add(Makers& makers, const Maker& maker, const Type& wanted) {
    const std::string_view sample = maker.samples.substr(0, maker.samples.find('|'));
    Recipe recipe{.text = text_of(maker, sample)};
    if (maker.method == nullptr) {
        recipe.code.add(sequence::get_static({maker.owner->name(), maker.field->name, maker.field->descriptor}));
    } else {
        const Method& method = *maker.method;
        sequence::Bindings bindings;
        if (maker.is_constructor()) bindings = bindings_for(*method.owner, wanted);
        if (!maker.is_constructor()) match(sequence::Types::signature(method).result, wanted, bindings);
        if (maker.needs_receiver()) recipe.add_receiver(".source", method);
        const std::vector<sequence::Variable> arguments = recipe.add_parameters(method, bindings, ".");
        recipe.code.add(call_of(method, arguments));
        // The JDK's names for its parameters are seldom there, and one value can go by the name of its wrapper.
        if (arguments.size() == 1 && method.owner->origin() == program::Origin::platform) {
            recipe.holes.back().name.clear();
            recipe.holes.back().is_required = method.name() != "ofNullable";
        }
        if (!sample.empty()) fill_with_sample(recipe, sample, types_);
    }
    recipe.result = recipe.code.size() - 1;
    if (!types_.is_subtype(recipe.code[recipe.result].type, wanted.erasure()))
        recipe.result = recipe.code.add(sequence::cast(wanted.erasure(), recipe.result));
    makers.recipes.push_back(keep(std::move(recipe)));
}

/// Adds at most `most` of those that a test can use, and returns how many.
std::size_t Recipes::add_simplest(Makers& makers, std::vector<Maker> candidates, std::size_t most, const Type& wanted) {
    std::erase_if(candidates, [&](const Maker& maker) {
        const Class& owner = *maker.owner;
        if (maker.is_constructor() && owner.access().is_abstract() && maker.access().is_protected()) return false;
        return !sequence::Types::is_accessible(owner, maker.access(), package()) ||
               !types_.is_accessible(descriptor_of(owner.name()), package());
    });
    std::ranges::stable_sort(candidates, {}, effort_of);
    candidates.resize(std::min(candidates.size(), most));
    for (const Maker& maker : candidates) add(makers, maker, wanted);
    return candidates.size();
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
    std::vector<Maker> all = construction::declared_makers(type);
    std::erase_if(all, [](const Maker& maker) { return !maker.is_constructor(); });
    return add_simplest(makers, all, type.in_project() ? most_constructors : most_statics, wanted) == all.size();
}

/// The makers that the class itself declares for the wanted type.
std::vector<Maker> Recipes::declared_in(const Class& type, const Type& wanted) const {
    std::vector<Maker> found = construction::declared_makers(type);
    std::erase_if(found, [&](const Maker& maker) { return !types_.is_subtype(maker.result(), wanted.erasure()); });
    return found;
}

/// Of an enum, it takes all constants. Otherwise it takes a few constants and a few factories.
void Recipes::add_statics(Makers& makers, const std::vector<Maker>& candidates, const Type& wanted) {
    std::vector<Maker> constants;
    std::vector<Maker> factories;
    bool is_enum = false;
    for (const Maker& maker : candidates) {
        is_enum = maker.owner->access().is_enum();
        if (maker.method == nullptr) {
            if (is_enum ? maker.access().is_enum() : maker.access().is_final()) constants.push_back(maker);
        } else if (maker.access().is_static() && !is_enum && !takes(maker, wanted)) {
            factories.push_back(maker);
        }
    }
    add_simplest(makers, constants, is_enum ? constants.size() : most_statics, wanted);
    add_simplest(makers, factories, most_statics, wanted);
}

void Recipes::add_subtypes(Makers& makers, const Class& type, const Type& wanted) {
    std::vector<const Class*> subtypes;
    std::ranges::copy_if(catalogue().subtypes(type), std::back_inserter(subtypes), [&](const Class* below) {
        return below != &type && types_.is_accessible(descriptor_of(below->name()), package());
    });
    std::ranges::stable_sort(subtypes, std::greater(), &Class::in_project);
    subtypes.resize(std::min(subtypes.size(), most_subtypes));
    for (const Class* below : subtypes) {
        if (!add_constructors(makers, *below, wanted)) add_statics(makers, declared_in(*below, wanted), wanted);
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
    if (found == nullptr || (found->origin() == program::Origin::platform && add_from_jdk(makers, type))) return makers;
    if (query_.pool && !found->access().is_enum()) add_pooled(makers, descriptor);

    const bool is_nameable = types_.is_accessible(descriptor, package());
    if (found->access().is_enum()) {
        if (is_nameable) add_statics(makers, declared_in(*found, type), type);
        makers.is_whole = is_nameable;
        return makers;
    }
    // A real class says more than a stand-in.
    const bool is_abstract = found->access().is_abstract();
    if (is_nameable && !is_abstract) makers.is_whole = add_constructors(makers, *found, type);
    if (is_nameable) add_statics(makers, declared_in(*found, type), type);
    if (found->origin() != program::Origin::platform) add_subtypes(makers, *found, type);
    if (is_nameable && is_abstract) makers.is_whole = add_constructors(makers, *found, type);
    if (!is_nameable || !makers.recipes.empty()) return makers;
    add_statics(makers, construction::makers_of_supertypes(*found, types_), type);
    // What is left are the factories, builders and getters of other classes.
    for (std::vector<Maker> tier : catalogue().of(*found)) {
        std::erase_if(tier, [&](const Maker& maker) { return takes(maker, type) || maker.owner == found; });
        if (makers.recipes.empty()) add_simplest(makers, std::move(tier), most_statics, type);
    }
    return makers;
}

}  // namespace fika::symbolic
