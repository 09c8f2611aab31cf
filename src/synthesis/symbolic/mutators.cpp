// The calls by which a test can change a field of an object.

#include "fika/model/dataflow/mutators.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/model/program/resolution.hpp"
#include "recipes.hpp"

namespace fika::symbolic {
namespace {

using program::Method;

constexpr std::size_t most_mutators = 6;

bool is_named(const Step& step, const Field& field) {
    return step.member.name == field.info->name && step.member.descriptor == field.info->descriptor;
}

/// `this.field = argument`, and then perhaps `return this`.
bool only_assigns(const Routine& routine, const Field& field) {
    const std::vector<Step>& steps = routine.steps;
    if (steps.size() < 4 || steps.size() > 5 || !is_return(steps.back().opcode)) return false;
    const auto loads = [&](std::size_t at, int slot) { return is_load(steps[at].opcode) && steps[at].operand == slot; };
    return loads(0, 0) && loads(1, 1) && steps[2].opcode == Opcode::putfield && is_named(steps[2], field) &&
           (steps.size() == 4 || loads(3, 0));
}

bool changes_container(const Step& step) {
    if (is_between(step.opcode, Opcode::iastore, Opcode::sastore)) return true;
    return is_method_call(step.opcode) && dataflow::mutation_by(step.member) == dataflow::Mutation::fills;
}

/// By its own code, or by calls within the object's class.
bool changes(Resolver& resolver, const Kind& kind, const Method& method, const Field& field, unsigned levels) {
    if (method.code().bytecode.empty() || method.owner->origin() == program::Origin::platform) return false;
    bool has_read = false;
    for (const Step& step : resolver.routine(resolver.callee(method)).steps) {
        if (step.opcode == Opcode::putfield && is_named(step, field)) return true;
        has_read =
            has_read || (step.opcode == Opcode::getfield && is_named(step, field) && field.info->descriptor.size() > 1);
        if (has_read && field.info->descriptor != sequence::string_type && changes_container(step)) return true;
        if (levels == 0 || !is_method_call(step.opcode) || step.member.name == "<init>" ||
            !resolver.types.is_subtype(kind.descriptor, sequence::descriptor_of(step.member.owner))) {
            continue;
        }
        const Method* called = program::resolve_method(resolver.types.program(), step.member).member;
        if (called != nullptr && changes(resolver, kind, *called, field, levels - 1)) return true;
    }
    return false;
}

}  // namespace

std::vector<const Method*> Recipes::methods_for_tests(const Kind& kind) {
    std::vector<const Method*> methods;
    for (const program::Class* type : types_.program().lineage(*kind.type).classes) {
        if (type->origin() == program::Origin::platform) break;
        if (!types_.is_accessible(sequence::descriptor_of(type->name()), package())) continue;
        for (const Method& method : type->methods()) {
            if (method.is_virtual() && !method.code().bytecode.empty() &&
                sequence::Types::is_accessible(*type, method.access(), package()) &&
                program::select_method(types_.program(), *kind.type, method.selector(), &method) == &method) {
                methods.push_back(&method);
            }
        }
    }
    return methods;
}

const Recipe* Recipes::call_on(const Kind& kind, const Method& method) {
    const Recipe*& known = calls_[{&kind, &method}];
    if (known != nullptr) return known;
    Recipe recipe{.text = fmt::format("{}({})", method.name(), method.descriptor().starts_with("()") ? "" : "..")};
    const sequence::Variable self = recipe.add_hole("", sequence::Type::of_class(method.owner->name()));
    const std::string prefix = fmt::format(".{}.", method.name());
    recipe.code.add(sequence::call(method.ref(), self, recipe.add_parameters(method, {}, prefix)));
    return known = keep(std::move(recipe));
}

const Recipe* Recipes::setter(const Kind& kind, const Field& field) {
    const auto [position, is_new] = setters_.try_emplace({&kind, &field});
    if (!is_new || field.owner->in_jdk()) return position->second;
    Recipe recipe;
    const sequence::Variable self = recipe.add_hole("", sequence::Type::of_class(field.owner->type->name()));
    const std::string name = fmt::format(".{}", field.info->name);
    if (sequence::Types::is_accessible(*field.owner->type, field.info->access, package()) &&
        types_.is_accessible(field.owner->descriptor, package())) {
        const sequence::Variable value = recipe.add_hole(name, sequence::parse_type(field.info->descriptor));
        recipe.code.add(sequence::put_field(field.ref(), self, value));
        return position->second = keep(std::move(recipe));
    }
    for (const Method* method : methods_for_tests(kind)) {
        if (!method->descriptor().starts_with(fmt::format("({})", field.info->descriptor))) continue;
        const Routine& routine = resolver_.routine(resolver_.callee(*method));
        if (!only_assigns(routine, field) || &resolver_.field(routine.steps[2]) != &field) continue;
        recipe.code.add(sequence::call(method->ref(), self, recipe.add_parameters(*method, {}, "")));
        recipe.holes[1].name = name;
        return position->second = keep(std::move(recipe));
    }
    return nullptr;
}

const std::vector<const Recipe*>& Recipes::mutators(const Kind& kind, const Field& field) {
    const auto [position, is_new] = mutators_.try_emplace({&kind, &field});
    if (!is_new) return position->second;
    std::vector<const Method*> methods = methods_for_tests(kind);
    std::erase_if(methods, [&](const Method* method) {
        return only_assigns(resolver_.routine(resolver_.callee(*method)), field) ||
               !changes(resolver_, kind, *method, field, 2);
    });
    std::ranges::stable_sort(methods, {}, [](const Method* method) { return method->code().bytecode.size(); });
    methods.resize(std::min(methods.size(), most_mutators));
    for (const Method* method : methods) position->second.push_back(call_on(kind, *method));
    return position->second;
}

}  // namespace fika::symbolic
