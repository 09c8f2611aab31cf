#pragma once

#include <set>
#include <string>

#include "fika/model/program/program.hpp"

namespace fika::findings {

/// A hash of what some methods do. It stays the same when they get another name, class or package, or other names for
/// their variables. Users commit these texts, so their form is fixed.
std::string code_digest(const program::Program& program, const std::set<program::MethodId>& methods);

}  // namespace fika::findings
