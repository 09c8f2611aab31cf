#pragma once

#include "fika/model/program/program.hpp"

namespace fika::library {

/// The class of the receiver of the call of `selector` at `call`, where the code leaves no doubt: it is a `new`, or
/// a local variable or static final field that is only ever assigned one. Otherwise null.
const program::Class* exact_receiver(const program::Program& program, program::CodeLocation call,
                                     const program::Selector& selector);

}  // namespace fika::library
