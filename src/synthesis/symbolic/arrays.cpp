#include <algorithm>

#include "calls.hpp"
#include "heap.hpp"
#include "inputs.hpp"
#include "strings.hpp"

namespace fika::symbolic {
namespace {

/// A lookup in a larger table would make a term that Z3 cannot handle.
constexpr std::size_t most_cases = 600;
constexpr std::int32_t most_rows = 1 << 16;
/// A length that the code itself chooses may exceed the bound on inputs, but a test's JVM has no room for more.
constexpr std::int32_t longest_buffer = 1 << 26;
constexpr std::string_view bad_index = "java/lang/ArrayIndexOutOfBoundsException";

Term checked_index(Machine& m, Ref array, Term index) {
    if (!object(m, array).kind->is_array()) unsupported("an object is used as an array");
    if (!m.decide(is_index(index, object(m, array).length))) raise(m, bad_index);
    return m.settled(index);
}

void check_store(Machine& m, const Object& array, Term value) {
    const Kind& component = *array.kind->component;
    note_subclasses(m, array);
    if (is_surely_instance(m, value, component) || is_null(m, value) || is_instance(m, value, component)) return;
    raise(m, "java/lang/ArrayStoreException");
}

Object& edit_elements(Machine& m, Ref array) {
    Object& changed = edit(m, array);
    if (changed.role == Object::Role::two_bytes) {
        changed.elements = changed.elements.as_bytes();
        changed.role = Object::Role::plain;
    }
    return changed;
}

/// Half of a term that is even whatever the inputs are.
std::optional<Term> half_of(Term term) {
    const Node* node = term.node();
    if (node == nullptr) {
        if (term.integer() % 2 != 0) return std::nullopt;
        return int32(term.integer() / 2);
    }
    const auto& [a, b, c] = node->operands;
    if (node->op == Op::twice) return a;
    if (node->op == Op::shift_left && b.is(1)) return binary(Op::shift_right, term, int32(1));
    if (node->op != Op::choose || node->depth > 64) return std::nullopt;
    const std::optional<Term> then = half_of(b);
    const std::optional<Term> otherwise = half_of(c);
    if (!then || !otherwise) return std::nullopt;
    return choose(a, *then, *otherwise);
}

bool copy_as_chars(Machine& m, Ref from, Term start, Ref to, Term position, Term count) {
    const std::optional<Term> first = half_of(start);
    const std::optional<Term> place = half_of(position);
    const std::optional<Term> chars = half_of(count);
    if (object(m, from).role != Object::Role::two_bytes || !first || !place || !chars) return false;
    const Elements source = object(m, from).elements;
    edit_chars(m, to).copy(*place, source, *first, *chars);
    return true;
}

/// Copies references one at a time, since each may be an input that is not made yet, or be of the wrong type.
void copy_references(Machine& m, Ref from, Term start, Ref to, Term position, Term count) {
    std::vector<Term> values;
    const std::int32_t size = m.pick(count);
    if (size > static_cast<std::int32_t>(m.query.bounds.length)) throw Cutoff{{Gap::Kind::length}};
    const bool all_fit = m.resolver.is_subtype(*object(m, from).kind, *object(m, to).kind);
    for (std::int32_t at = 0; at < size; ++at) {
        const Term value = element_at(m, from, start + int32(at));
        if (!all_fit && !is_null(m, value) && !is_instance(m, value, *object(m, to).kind->component)) break;
        values.push_back(value);
    }
    for (std::size_t at = 0; at < values.size(); ++at) edit(m, to).elements.store(position + int32(at), values[at]);
    if (std::ssize(values) < size) raise(m, "java/lang/ArrayStoreException");
}

}  // namespace

Term is_range(Term start, Term count, Term length) {
    return both(both(at_most(int32(0), start), at_most(int32(0), count)), at_most(count, length - start));
}

Ref new_array(Machine& m, const Kind& kind, Term length) {
    if (!kind.is_array()) unsupported("an array has too many dimensions");
    length = m.settled(length);
    const bool may_be_too_long = !length.is_constant() || length.integer() > longest_buffer;
    if (may_be_too_long && std::ranges::count(m.state.allocations, length) == 0) {
        m.state.allocations.push_back(length);
    }
    return allocate(m, {&kind, {}, length, Elements(number(sort_of(kind.component->letter()), 0))});
}

Ref new_arrays(Machine& m, const Kind& kind, std::span<const Term> lengths) {
    if (lengths.size() == 1 || !kind.is_array()) return new_array(m, kind, lengths[0]);
    const std::int32_t rows = m.pick(lengths[0]);
    if (rows > most_rows || m.state.heap.size() > 64U * most_rows) throw Cutoff{{Gap::Kind::length}};
    std::vector<Term> inner;
    for (std::int32_t row = 0; row < rows; ++row)
        inner.push_back(int32(new_arrays(m, *kind.component, lengths.subspan(1))));
    return allocate(m, {&kind, {}, int32(rows), Elements(int32(0), std::move(inner))});
}

const Object& used_array(Machine& m, Ref array) {
    note_array_use(m, object(m, array));
    return object(m, array);
}

Elements elements_of(const Object& array) {
    return array.role == Object::Role::two_bytes ? array.elements.as_bytes() : array.elements;
}

Term element_at(Machine& m, Ref array, Term index) {
    const Object& found = used_array(m, array);
    if (!found.kind->component->is_primitive()) {
        const Term reference = int32(m.pick(found.elements[index], true));
        return reference == untouched_element() ? new_element(m, array, index) : reference;
    }
    if (!index.is_constant() && found.elements.cases() > most_cases) {
        index = m.pinned(index, "one index stood for all of a large table");
    }
    return found.role == Object::Role::two_bytes ? elements_of(found)[index] : found.elements[index];
}

Term get_element(Machine& m, Ref array, Term index) { return element_at(m, array, checked_index(m, array, index)); }

void put_element(Machine& m, Ref array, Term index, Term value) {
    index = checked_index(m, array, index);
    const Object& found = used_array(m, array);
    const Kind& component = *found.kind->component;
    if (value.sort() != sort_of(component.letter())) unsupported("an array is given a value of another type");
    if (!component.is_primitive()) check_store(m, found, value);
    edit_elements(m, array).elements.store(index, narrowed(value, component.letter()));
}

void copy_elements(Machine& m, Ref from, Term start, Ref to, Term position, Term count) {
    const Kind* source = object(m, from).kind->component;
    const Kind* target = object(m, to).kind->component;
    if (source == nullptr || target == nullptr ||
        (source != target && (source->is_primitive() || target->is_primitive()))) {
        raise(m, "java/lang/ArrayStoreException");
    }
    if (!m.decide(both(is_range(start, count, used_array(m, from).length),
                       is_range(position, count, used_array(m, to).length)))) {
        raise(m, bad_index);
    }
    start = m.settled(start);
    position = m.settled(position);
    count = m.settled(count);
    if (!source->is_primitive()) {
        note_subclasses(m, object(m, to));
        if (object(m, from).input != no_input || !m.resolver.is_subtype(*source, *target)) {
            return copy_references(m, from, start, to, position, count);
        }
    }
    if (copy_as_chars(m, from, start, to, position, count)) return;
    const Elements elements = elements_of(object(m, from));
    edit_elements(m, to).elements.copy(position, elements, start, count);
}

}  // namespace fika::symbolic
