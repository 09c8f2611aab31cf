#pragma once

#include "machine.hpp"

namespace fika::symbolic {

/// Knows the bootstrap methods of Java compilers: lambdas, concatenation, records and switches on patterns.
void invoke_dynamic(Machine& m, const Step& step);

/// Whether a lambda has this interface beside its functional one, as `Serializable`.
bool has_marker(Machine& m, const Object& lambda, const Kind& kind);

}  // namespace fika::symbolic
