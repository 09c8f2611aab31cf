#pragma once

#include "helpers.hpp"

namespace fika::junit {

/// What a statement does, given expressions for its inputs. The type may be wider than the statement's.
Expression expression_of(const Typing& typing, const sequence::Statement& statement, Expressions inputs,
                         const Scope& scope, Helpers& helpers);

/// The same value, with the type that the statement's variable gets.
Expression as_declared(const Typing& typing, const sequence::Statement& statement, Expression value);

/// A lambda where the type allows one, else an anonymous class. `scope` has the names that the method uses so far.
Expression stand_in_expression(const Typing& typing, const sequence::Statement& statement, const Expressions& inputs,
                               const Scope& scope);

/// The fields that would hide a local variable of the same name inside a stand-in.
void reserve_inherited_fields(const sequence::Types& types, const sequence::Statement& statement, Scope& scope);

}  // namespace fika::junit
