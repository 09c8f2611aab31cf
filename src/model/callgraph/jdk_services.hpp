#pragma once

#include "fika/model/callgraph/rapid_type_analysis.hpp"

namespace fika::callgraph {

/// Whether a call of this method of the JDK makes it load providers from the class path.
bool loads_providers(const classfile::MemberRef& method);

/// The classes of dependencies that it may load: JDBC drivers for `DriverManager.getConnection`, for one.
std::vector<const program::Class*> providers_loaded_by(const classfile::MemberRef& method,
                                                       const program::Program& program, const Services& services,
                                                       RapidTypeAnalysis& rta);

}  // namespace fika::callgraph
