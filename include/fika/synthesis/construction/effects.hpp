#pragma once

#include "fika/model/program/class.hpp"

/// What a method's own code shows of its effects.
namespace fika::construction {

/// It assigns no field, except one that it has found empty.
bool only_reads(const program::Method& method);

/// It returns a field, and does nothing else.
bool is_accessor(const program::Method& method);

/// It stores a parameter in a static field, for all later tests to see. It must be in the project.
bool sets_static_field(const program::Method& method);

}  // namespace fika::construction
