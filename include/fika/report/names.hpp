#pragma once

#include <string>

#include "fika/program/program.hpp"
#include "fika/reach/site.hpp"

namespace fika::report {

/// `pkg.Outer.Inner.method(int, java.lang.String[])`. `witness` is a class that mentions the method.
std::string signature(const program::Program& program, const classfile::MemberRef& method,
                      const program::Class* witness);
std::string signature(const program::Program& program, const program::Method& method);
std::string target_signature(const program::Program& program, const reach::Site& site);

/// `pkg/Outer$Inner.method(I)V@12`.
std::string location_id(const program::Program& program, program::CodeLocation location);
std::string site_id(const program::Program& program, const reach::Site& site);

}  // namespace fika::report
