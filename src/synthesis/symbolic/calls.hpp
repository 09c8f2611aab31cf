#pragma once

#include "machine.hpp"

/// Frames: calls, returns, exceptions and class initialisation.
namespace fika::symbolic {

Frame& push_frame(Machine& m, const Routine& routine, Arguments arguments);
std::vector<Term> pop_arguments(Machine& m, std::size_t count);

void invoke(Machine& m, const Step& step);
/// Ends the current instruction with a call.
[[noreturn]] void call_instead(Machine& m, const Routine& routine, Arguments arguments);
/// Ends the current instruction with this result, which is not set for `void`.
void complete(Machine& m, Term result);
void leave(Machine& m, Term result);
void end_path(Machine& m, Ending ending);
void reach_goal(Machine& m, const Step& step);

/// Throws a new exception of the class, as the JVM itself does.
[[noreturn]] void raise(Machine& m, std::string_view class_name, bool by_jvm = true);
void unwind(Machine& m, Ref exception);

/// Returns once the class's initialisation has begun. Until then, it runs that first.
void initialise(Machine& m, const Kind& kind);
/// Whether other code may have run since the class's initialiser did. Only while that runs is its work safe.
bool may_have_changed(const Machine& m, const Kind* initialised);
/// Whether its initialiser could not be executed to the end.
bool is_half_initialised(Machine& m, const Kind& kind);

/// Gets past unsupported code, if that is in a call that the JVM could make, or in a class's initialiser.
bool recover(Machine& m, const Gap& gap);

/// Knows the bootstrap methods of Java compilers: lambdas, concatenation, records and switches on patterns.
void invoke_dynamic(Machine& m, const Step& step);

/// Whether a lambda has this interface beside its functional one, as `Serializable`.
bool has_marker(Machine& m, const Object& lambda, const Kind& kind);

}  // namespace fika::symbolic
