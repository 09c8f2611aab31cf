#pragma once

#include <vector>

#include "fika/model/program/program.hpp"

namespace fika::library {

/// The dependency types whose objects the callers of `type`, a class of the project, can give it: as arguments, as
/// the results of methods that they implement, or by setting or injecting a field.
std::vector<const program::Class*> handed_in_types(const program::Program& program, const program::Class& type);

/// The dependency types that a field can hold, type arguments included: `Rule` for a `List<Rule>`.
std::vector<const program::Class*> types_held_by(const program::Program& program, const program::Class& declarer,
                                                 const classfile::FieldInfo& field);

}  // namespace fika::library
