#pragma once

#include <climits>

#include "machine.hpp"

/// Lazy initialisation: an input becomes null, an earlier input or a new object when the code first asks.
namespace fika::symbolic {

/// Makes the inputs of the method under test, and the frame that calls it.
void begin_test(Machine& m);
/// A new input for each hole but those that `given` fills.
std::vector<Term> fill_holes(Machine& m, const Recipe& recipe, InputId owner, std::vector<Term> given = {});

/// Whether some type is below both.
bool can_share_instances(Machine& m, const Kind& a, const Kind& b);

bool is_null(Machine& m, Term reference);
/// The object, or 0. It may run a constructor first.
Ref resolve(Machine& m, Term reference);
/// Whether it is null or of that type, as far as that takes no question to see.
bool is_surely_instance(Machine& m, Term reference, const Kind& kind);
/// Decides `instanceof` for an input that is not made yet, by narrowing the types that it may get.
std::optional<bool> narrow_input(Machine& m, Term reference, const Kind& kind);

/// What an input array of references holds where nothing has been read or written.
inline Term untouched_element() { return int32(INT_MIN); }
Term new_element(Machine& m, Ref array, Term index);
/// What an abstract method of a stand-in returns: the same input each time.
Term answer_of(Machine& m, Ref stand_in, const Callee& method);

/// Runs a recipe for the input, and then the current instruction again.
[[noreturn]] void set_up(Machine& m, InputId input, const Recipe& recipe, std::vector<Term> holes);
void end_set_up(Machine& m, Term result);
/// Decides that the arguments which the path has not looked at are neither null nor empty, which show little.
void require_arguments(Machine& m);
/// Makes the inputs that only had to be there.
void finish_inputs(Machine& m);

// In input_state.cpp: what a test could have done to an object before the method under test uses it.

/// Whether the field holds what its constructor or initialiser gave it, whatever other code has done.
bool is_trusted(const Machine& m, const Field& field);
/// Gives the field a new input if a test can assign it. Else forks paths that call what changes it, and notes the gap.
void note_field_use(Machine& m, Ref ref, const Field& field, bool reads);
void note_array_use(Machine& m, const Object& array);
/// The object's class matters here, and an input could be of any subclass.
void note_subclasses(Machine& m, const Object& used);
/// The two are taken to be different objects.
void note_comparison(Machine& m, const Object& input, const Object& other);
void apply_pending(Machine& m);

}  // namespace fika::symbolic
