#include "inputs.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "calls.hpp"
#include "heap.hpp"
#include "java_text.hpp"

namespace fika::symbolic {
namespace {

using Form = Input::Form;

const Input& input_at(const Machine& m, InputId id) {
    if (id >= m.state.inputs.size()) unsupported("a reference leads nowhere");
    return m.state.inputs[id];
}

const Kind& declared_kind(Machine& m, const Input& input) { return m.resolver.kind(input.type.erasure()); }

Term new_input(Machine& m, std::string name, const sequence::Type& type, unsigned depth, Term start = {}) {
    if (type.kind == sequence::Type::Kind::primitive) {
        return m.terms.variable({.name = std::move(name), .type = type.name[0], .start = start}, m.state.unknowns++);
    }
    return term_of_input(m.state.inputs.add({std::move(name), type, depth}));
}

bool fits(Machine& m, const Input& input, const Kind& kind) {
    const auto is_above = [&](const Kind* other) { return m.resolver.is_subtype(kind, *other); };
    return is_above(&declared_kind(m, input)) && std::ranges::all_of(input.also, is_above) &&
           std::ranges::none_of(input.never, is_above) &&
           (input.runs == nullptr || &m.resolver.select(kind, *input.runs) == input.runs);
}

/// Whether a test has to have `part` before it can construct `whole`.
bool is_made_from(const Machine& m, InputId whole, InputId part) {
    if (whole == part) return true;
    const Input& input = m.state.inputs[whole];
    if (input.form == Form::alias) return is_made_from(m, input.alias, part);
    if (input.form != Form::made) return false;
    return std::ranges::any_of(input.applications[0].holes, [&](Term hole) {
        return hole.is_constant() && input_of(hole) != no_input && is_made_from(m, input_of(hole), part);
    });
}

struct Option {
    const Recipe* recipe = nullptr;
    InputId alias = no_input;
};

std::vector<Option> options_for(Machine& m, InputId id) {
    const Input& input = m.state.inputs[id];
    std::vector<Option> options;
    if (input.depth >= m.query.bounds.objects) {
        m.note({Gap::Kind::objects});
    } else {
        const Makers& makers = m.recipes.makers(input.type);
        for (const Recipe* recipe : makers.recipes) {
            const bool is_loadable = recipe->type.starts_with('[') || m.resolver.types.find(recipe->type) != nullptr;
            if (is_loadable && fits(m, input, m.resolver.kind(recipe->type))) options.push_back({recipe});
        }
        if (!makers.is_whole || input.is_narrowed || !input.also.empty() || options.empty()) {
            const std::string type = simple_name(input.type.erasure());
            m.note({Gap::Kind::open_hierarchy,
                    fmt::format("{}: {} to make one", type,
                                options.empty() ? "a test has no way" : "not every way was tried")});
        }
    }
    std::vector<Option> aliases;
    for (InputId other = 0; other < m.state.inputs.size() && !(m.is_finishing() && !options.empty()); ++other) {
        const Input& earlier = m.state.inputs[other];
        if (earlier.object == 0 || earlier.form == Form::alias || earlier.is_being_set_up) continue;
        const Object& made = object(m, earlier.object);
        if (made.input != other || is_made_from(m, other, id)) continue;
        if (fits(m, input, *made.kind)) {
            aliases.push_back({nullptr, other});
        } else if (can_share_instances(m, *made.kind, declared_kind(m, input))) {
            // It would fit if it had been made of a narrower class.
            note_subclasses(m, made);
        }
    }
    options.insert(options.begin() + (options.empty() ? 0 : 1), aliases.begin(), aliases.end());
    return options;
}

Option choose_option(Machine& m, InputId id) {
    const std::vector<Option> options = options_for(m, id);
    if (options.empty()) throw Pruned{};
    const std::string name = m.state.inputs[id].name;
    const auto recipes = std::ranges::count(options, no_input, &Option::alias);
    for (std::size_t at = 0;; ++at) {
        const Option& option = options[at];
        std::string text;
        if (option.recipe == nullptr) {
            text = fmt::format("{} == {}", name, m.state.inputs[option.alias].name);
        } else if (recipes > 1) {
            const std::string& made = option.recipe->text;
            text = fmt::format("{} is {}", name, made.empty() ? "a " + simple_name(option.recipe->type) : made);
        }
        if (at + 1 < options.size() && !m.opt({}, {}, std::int64_t{id} << 20U | at)) continue;
        m.state.shown.push_back(m.terms.variable({std::move(text), Unknown::choice}, 0));
        return option;
    }
}

void make_string_or_array(Machine& m, InputId id, const Kind& kind) {
    Input& input = m.state.inputs.edit(id);
    const std::int64_t key = m.state.unknowns++;
    input.form = kind.is_array() ? Form::array : Form::string;
    Unknown length{input.name + (kind.is_array() ? ".length" : ".length()"), Unknown::length};
    if (input.starts_filled) length.start = int32(1);
    input.length = m.terms.variable(std::move(length), key);
    if (!kind.is_array()) {
        input.elements = Elements::input(m.terms, m.terms.unknown({input.name, 'C', Unknown::Shape::string}, key));
    } else if (kind.component->is_primitive()) {
        const Unknown& unknown = m.terms.unknown({input.name, kind.component->letter(), Unknown::Shape::array}, key);
        input.elements = Elements::input(m.terms, unknown);
    } else {
        input.elements = Elements(untouched_element());
    }
    m.state.lengths.push_back(input.length);
    Object made{&kind, kind.blank_fields, input.length, input.elements};
    made.input = id;
    input.object = static_cast<Ref>(m.state.heap.add(std::move(made)));
}

void make(Machine& m, InputId id) {
    const Option option = choose_option(m, id);
    if (option.recipe == nullptr) {
        const Ref same = m.state.inputs[option.alias].object;
        Input& input = m.state.inputs.edit(id);
        input.form = Form::alias;
        input.alias = option.alias;
        input.object = same;
    } else if (option.recipe->code.empty()) {
        make_string_or_array(m, id, m.resolver.kind(option.recipe->type));
    } else {
        m.state.inputs.edit(id).form = Form::made;
        set_up(m, id, *option.recipe, fill_holes(m, *option.recipe, id));
    }
}

}  // namespace

bool can_share_instances(Machine& m, const Kind& a, const Kind& b) {
    if (m.resolver.is_subtype(a, b) || m.resolver.is_subtype(b, a)) return true;
    if (a.is_array() && b.is_array()) return can_share_instances(m, *a.component, *b.component);
    return !a.is_array() && !b.is_array() && a.is_open() && b.is_open() && (a.is_interface() || b.is_interface());
}

void begin_test(Machine& m) {
    const Recipe& recipe = m.recipes.test();
    m.state.test = {&recipe, fill_holes(m, recipe, no_input)};
    push_frame(m, *recipe.routine, m.state.test.holes).purpose = Frame::Purpose::test;
    if (m.query.method->is_virtual()) m.state.inputs.edit(0).runs = &m.resolver.callee(*m.query.method);
}

std::vector<Term> fill_holes(Machine& m, const Recipe& recipe, InputId owner, std::vector<Term> given) {
    std::string prefix;
    std::string suffix;
    unsigned depth = 0;
    if (owner != no_input) {
        const Input& input = m.state.inputs[owner];
        prefix = input.name;
        suffix.assign(std::ranges::count(input.applications, &recipe, &Application::recipe), '\'');
        depth = input.depth + 1;
    }
    for (const Hole& hole : std::span(recipe.holes).subspan(given.size())) {
        const std::string name = std::string(prefix).append(hole.name).append(suffix);
        given.push_back(new_input(m, name, hole.type, depth, hole.start));
        if (!given.back().is_constant()) continue;
        Input& input = m.state.inputs.edit(input_of(given.back()));
        if (hole.is_required) input.form = Form::present;
        input.is_narrowed = hole.is_narrowed;
    }
    return given;
}

bool is_null(Machine& m, Term reference) {
    const InputId id = input_of(reference);
    if (id == no_input) return reference.is(0);
    if (const Input& input = input_at(m, id); input.form != Form::unknown) return input.form == Form::null;
    const std::string name = m.state.inputs[id].name;
    const bool is_present = m.opt(name + " != null", name + " == null", id);
    m.state.inputs.edit(id).form = is_present ? Form::present : Form::null;
    return !is_present;
}

Ref resolve(Machine& m, Term reference) {
    const InputId id = input_of(reference);
    if (id == no_input) return static_cast<Ref>(reference.integer());
    if (is_null(m, reference)) return 0;
    if (m.state.inputs[id].form == Form::present) make(m, id);
    if (m.state.inputs[id].object == 0) unsupported("an input is used while it is being made");
    return m.state.inputs[id].object;
}

bool is_surely_instance(Machine& m, Term reference, const Kind& kind) {
    const InputId id = input_of(reference);
    if (id == no_input) return reference.is(0) || m.resolver.is_subtype(*object(m, resolve(m, reference)).kind, kind);
    const Input& input = input_at(m, id);
    return m.resolver.types.is_subtype(input.type.erasure(), kind.descriptor) ||
           std::ranges::any_of(input.also, [&](const Kind* other) { return m.resolver.is_subtype(*other, kind); });
}

std::optional<bool> narrow_input(Machine& m, Term reference, const Kind& kind) {
    const InputId id = input_of(reference);
    if (id == no_input || input_at(m, id).form != Form::present) return std::nullopt;
    if (is_surely_instance(m, reference, kind)) return true;
    const Input& input = m.state.inputs[id];
    const Kind& declared = declared_kind(m, input);
    const auto is_above = [&](const Kind* other) { return m.resolver.is_subtype(kind, *other); };
    if (!can_share_instances(m, declared, kind) || std::ranges::any_of(input.never, is_above)) return false;

    const std::string test = fmt::format("{} instanceof {}", input.name, simple_name(kind.descriptor));
    const bool holds = m.opt(test, fmt::format("!({})", test), std::int64_t{kind.mirror} << 32U | id);
    Input& narrower = m.state.inputs.edit(id);
    if (!holds) {
        narrower.never.push_back(&kind);
    } else if (kind.is_interface() && !is_above(&declared)) {
        narrower.also.push_back(&kind);
    } else {
        if (!is_above(&declared)) narrower.also.push_back(&declared);
        narrower.type = sequence::parse_type(kind.descriptor);
    }
    return holds;
}

Term new_element(Machine& m, Ref array, Term index) {
    const InputId id = object(m, array).input;
    if (id == no_input) unsupported("an array holds what is no reference");
    const Input& owner = m.state.inputs[id];
    const sequence::Type type = owner.type.kind == sequence::Type::Kind::array
                                    ? without_wildcards(owner.type.arguments[0])
                                    : sequence::parse_type(object(m, array).kind->component->descriptor);
    const Term element = new_input(m, fmt::format("{}[{}]", owner.name, java_text(index)), type, owner.depth + 1);
    m.state.inputs.edit(id).references.emplace_back(index, element);
    edit(m, array).elements.store(index, element);
    return element;
}

Term answer_of(Machine& m, Ref stand_in, const Callee& method) {
    const InputId id = object(m, stand_in).maker;
    if (id == no_input) unsupported(fmt::format("the constructor calls {}, which is abstract", method.label()));
    if (method.result == "V") return {};
    const Input& input = input_at(m, id);
    for (const auto& [known, answer] : input.answers) {
        if (known == method.method) return answer;
    }
    sequence::Type type = without_wildcards(m.resolver.types.signature_in(input.type, *method.method).result);
    if (!m.resolver.types.is_subtype(type.erasure(), method.result)) type = sequence::parse_type(method.result);
    const Term answer = new_input(m, fmt::format("{}.{}()", input.name, method.method->name()), type, input.depth + 1);
    m.state.inputs.edit(id).answers.emplace_back(method.method, answer);
    return answer;
}

void set_up(Machine& m, InputId input, const Recipe& recipe, std::vector<Term> holes) {
    m.rewind();
    Frame& frame = push_frame(m, *recipe.routine, holes);
    frame.purpose = Frame::Purpose::set_up;
    frame.phase = Phase::set_up;
    frame.input = input;
    m.state.inputs.edit(input).is_being_set_up = true;
    m.state.inputs.edit(input).applications.push_back({&recipe, std::move(holes)});
    throw FramesChanged{};
}

void end_set_up(Machine& m, Term result) {
    const InputId id = m.frame().input;
    const Ref ref = resolve(m, result);
    if (ref == 0 || !fits(m, m.state.inputs[id], *object(m, ref).kind)) throw Pruned{};
    const bool is_new = object(m, ref).maker == id && object(m, ref).made_in == Phase::set_up;
    if (is_new) edit(m, ref).input = id;
    m.state.top = m.frame().base;
    m.state.frames.pop_back();
    Input& input = m.state.inputs.edit(id);
    input.object = ref;
    input.is_being_set_up = false;
    input.checkpoint.reset();
    if (!is_new || object(m, ref).kind->in_jdk() || m.is_finishing()) return;
    auto checkpoint = std::make_shared<Checkpoint>(Checkpoint{m.state, {}});
    m.state.inputs.edit(id).checkpoint = std::move(checkpoint);
}

void require_arguments(Machine& m) {
    for (const Term hole : m.state.test.holes) {
        if (!hole.is_constant() || m.state.inputs[input_of(hole)].form != Form::unknown) continue;
        Input& input = m.state.inputs.edit(input_of(hole));
        input.form = Form::present;
        input.starts_filled = true;
    }
}

void finish_inputs(Machine& m) {
    for (InputId id = 0; id < m.state.inputs.size(); ++id) {
        if (m.state.inputs[id].form == Form::present) make(m, id);
    }
    m.keep_small();
}

}  // namespace fika::symbolic
