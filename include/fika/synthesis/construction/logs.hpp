#pragma once

#include "fika/synthesis/sequence/types.hpp"

/// Many untested calls are to a logger, often behind `if (log.isDebugEnabled())`.
namespace fika::construction {

/// For the logger that is named after the class: a statement for each logging library that the class path has. Only a
/// run tells which of them is in use.
std::vector<sequence::Statement> log_captures_for(const program::Class& type, const sequence::Types& types);

}  // namespace fika::construction
