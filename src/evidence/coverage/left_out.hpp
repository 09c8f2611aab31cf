#pragma once

#include "class_probes.hpp"

namespace fika::coverage {

/// The classes of this origin that the agent must have left out: a constructor or static method of theirs returned to
/// the project or its tests, and yet they have no record.
std::vector<const program::Class*> find_entered_without_record(program::Origin origin, const Project& project,
                                                               const ClassProbes& probes);

/// Those in its constant pool.
std::vector<std::string_view> class_names_in(const program::Class& type);

}  // namespace fika::coverage
