#include <algorithm>

#include <fmt/core.h>

#include "calls.hpp"
#include "heap.hpp"
#include "inputs.hpp"

namespace fika::symbolic {
namespace {

/// A mutator has to run before the method under test touches the object, so each starts from the checkpoint.
void fork_mutators(Machine& m, InputId id, const Kind& kind, const Field& field) {
    const Input& input = m.state.inputs[id];
    if (!input.checkpoint || m.is_finishing() || m.refutes()) return;
    const std::vector<const Recipe*>& mutators = m.recipes.mutators(kind, field);
    const std::vector<Application>& so_far = input.checkpoint->state.inputs[id].applications;
    const auto calls = std::ranges::count_if(
        so_far, [&](const Application& each) { return std::ranges::count(mutators, each.recipe) > 0; });
    if (calls >= m.query.bounds.calls) return;
    for (const Recipe* recipe : mutators) {
        if (std::ranges::count(input.checkpoint->tried, recipe) > 0) continue;
        input.checkpoint->tried.push_back(recipe);
        State& fork = m.forks.emplace_back(input.checkpoint->state);
        fork.pending = {id, recipe};
        fork.depth += 2;
        fork.resumes = 0;
        fork.fork_key = recipe->routine->id;
        fork.forked_in_library = false;
    }
}

void read_first(Machine& m, Ref ref, const Field& field) {
    const InputId id = object(m, ref).input;
    const Kind& kind = *object(m, ref).kind;
    const bool is_reference = field.info->descriptor.size() > 1;
    const Recipe* setter = field.is_fixed ? nullptr : m.recipes.setter(kind, field);
    // What the constructor chose is likelier to work than anything else.
    const bool keeps = setter == nullptr || (is_reference && !object(m, ref).fields[field.slot].is(0) &&
                                             m.opt({}, {}, -1 - (std::int64_t{id} << 20U | field.slot)));
    if (keeps) {
        if (setter == nullptr && !field.is_fixed) m.note({Gap::Kind::object_state, field.label()});
        if (is_reference || !field.is_fixed) fork_mutators(m, id, kind, field);
        return;
    }
    std::vector<Term> holes = fill_holes(m, *setter, id, {term_of_input(id)});
    edit(m, ref).fields[field.slot] = holes[1];
    m.state.inputs.edit(id).applications.push_back({setter, std::move(holes)});
}

}  // namespace

bool is_trusted(const Machine& m, const Field& field) {
    // A refutation speaks for objects and classes that are half made, too. What an initialiser learns from them gets
    // to the method only through another field.
    return field.is_fixed &&
           (!m.refutes() || field.owner->in_jdk() || m.state.frames.back().phase >= Phase::class_init);
}

void note_field_use(Machine& m, Ref ref, const Field& field, bool reads) {
    const Object& holder = object(m, ref);
    const bool may_change = !is_trusted(m, field);
    if (holder.made_in != Phase::set_up) {
        if (holder.made_in == Phase::class_init && may_change && may_have_changed(m, holder.made_for)) {
            m.note({Gap::Kind::static_state, field.label()});
        }
        return;
    }
    if (holder.maker == m.frame().input) return;
    // What another input's constructor reads could be changed after it has run.
    const InputId id = holder.input;
    const bool is_followed = id != no_input && m.frame().phase == Phase::test && !field.is_fixed;
    if (reads && may_change && !is_followed) m.note({Gap::Kind::object_state, field.label()});
    if (id == no_input || std::ranges::count(m.state.inputs[id].settled_fields, &field) > 0) return;
    if (reads && !m.state.inputs[id].is_being_set_up) read_first(m, ref, field);
    m.state.inputs.edit(id).settled_fields.push_back(&field);
}

void note_array_use(Machine& m, const Object& array) {
    const Frame& frame = m.frame();
    if (array.made_in == Phase::class_init && may_have_changed(m, array.made_for)) {
        m.note({Gap::Kind::static_state, "a static " + simple_name(array.kind->descriptor)});
    } else if (array.made_in == Phase::set_up ? array.maker != frame.input
                                              : array.input != no_input && frame.phase == Phase::set_up) {
        m.note({Gap::Kind::object_state, fmt::format("the {} of an input", simple_name(array.kind->descriptor))});
    }
}

void note_subclasses(Machine& m, const Object& used) {
    const program::Method& method = *m.query.method;
    if (method.info->is_constructor() && used.kind->type == method.owner && used.kind->is_open()) {
        m.take_for_granted("no subclass calls the constructor");
    }
    // An input's constructor may call what a subclass overrides, too.
    const bool is_being_made = used.maker != no_input && m.state.inputs[used.maker].object == 0;
    const InputId id = is_being_made ? used.maker : used.input;
    if (id == no_input || (!is_being_made && m.frame().input == id)) return;
    const Kind& declared = m.resolver.kind(m.state.inputs[id].type.erasure());
    if (!m.resolver.is_subtype(*used.kind, declared)) return;
    if (declared.is_open()) m.note({Gap::Kind::open_hierarchy, "a subclass of " + simple_name(declared.descriptor)});
}

void note_comparison(Machine& m, const Object& input, const Object& other) {
    const bool is_box = input.role == Object::Role::canonical;
    if (input.input != no_input && (is_box || (other.input == no_input && other.made_in != Phase::test))) {
        m.note({Gap::Kind::object_state, "the identity of a " + simple_name(input.kind->descriptor)});
    }
}

void apply_pending(Machine& m) {
    const auto [id, recipe] = std::exchange(m.state.pending, {no_input, nullptr});
    const std::string text = fmt::format("after {}.{}", m.state.inputs[id].name, recipe->text);
    m.state.shown.push_back(m.terms.variable({text, Unknown::choice}, 0));
    set_up(m, id, *recipe, fill_holes(m, *recipe, id, {term_of_input(id)}));
}

}  // namespace fika::symbolic
