#pragma once

#include <map>
#include <set>
#include <string>

#include "comparison.hpp"

namespace fika::upgrade {

/// The services of which the project reaches a provider in the old version, or makes the JDK load one.
std::set<std::string> services_with_reached_provider(const Version& before, const reach::LibraryReach& reach,
                                                     const Context& context);

/// The services that the code loads, each with the places that do so.
std::map<std::string, std::vector<Use>> services_loaded_by(const CodeInUse& code, const Comparison& comparison);

}  // namespace fika::upgrade
