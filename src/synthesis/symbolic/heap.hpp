#pragma once

#include "machine.hpp"

/// Objects, their fields and elements, and the checks that the JVM makes on them.
namespace fika::symbolic {

const Object& object(const Machine& m, Ref ref);
/// The reference is invalid after anything that may fork.
Object& edit(Machine& m, Ref ref);
Ref allocate(Machine& m, Object made);
Ref new_object(Machine& m, const Kind& kind);
Ref new_array(Machine& m, const Kind& kind, Term length);
/// One length for each of the outer dimensions.
Ref new_arrays(Machine& m, const Kind& kind, std::span<const Term> lengths);
Ref& global(Machine& m, Global index);
/// The `Class` object.
Ref mirror(Machine& m, const Kind& kind);

/// Throws a NullPointerException for null.
Ref require(Machine& m, Term reference);
/// For a reference that is not null.
bool is_instance(Machine& m, Term reference, const Kind& kind);
void check_cast(Machine& m, Term reference, const Kind& kind);
/// Whether they are the same object, as a condition.
Term identical(Machine& m, Term a, Term b);

Term get_field(Machine& m, Ref ref, const Field& field);
void put_field(Machine& m, Ref ref, const Field& field, Term value);
Term get_static(Machine& m, const Field& field);
void put_static(Machine& m, const Field& field, Term value);

/// The array, for code that depends on its elements.
const Object& used_array(Machine& m, Ref array);
/// By the array's own type, whatever its role.
Elements elements_of(const Object& array);
/// For an index that is within the array.
Term element_at(Machine& m, Ref array, Term index);
Term get_element(Machine& m, Ref array, Term index);
void put_element(Machine& m, Ref array, Term index, Term value);
/// `System.arraycopy`.
void copy_elements(Machine& m, Ref from, Term start, Ref to, Term position, Term count);

/// Whether `count` elements from `start` lie within `length`.
Term is_range(Term start, Term count, Term length);
inline Term is_index(Term index, Term length) { return both(at_most(int32(0), index), less(index, length)); }

}  // namespace fika::symbolic
