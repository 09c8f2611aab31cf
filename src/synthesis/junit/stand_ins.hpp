#pragma once

#include "expressions.hpp"

namespace fika::junit {

/// A lambda where the type allows one, else an anonymous class. `scope` has the names that the method uses so far.
Expression stand_in_expression(const Typing& typing, const sequence::Statement& statement, const Expressions& inputs,
                               const Scope& scope);

/// The fields that would hide a local variable of the same name inside a stand-in.
void reserve_inherited_fields(const sequence::Types& types, const sequence::Statement& statement, Scope& scope);

}  // namespace fika::junit
