#pragma once

#include <string>

#include "fika/evidence/excerpts/records.hpp"

namespace fika::excerpts {

/// `EntryClass_callerMethod_TargetClass_targetMethodFikaTest`, with a number before `FikaTest` where that is needed to
/// make it unique among the records, whatever the case of its letters. It is ASCII, and fits in a file name.
std::string test_class_name(const program::Program& program, const Records& records, const Record& record);

/// An empty JUnit 5 test of that name, in the entry point's package.
std::string test_template(const program::Program& program, const Records& records, const Record& record);

/// The part of a test's name that a goal gives.
std::string goal_test_name(const program::Method& caller, const classfile::MemberRef& target);

/// Sets `namesakes`, once the records are in their order. Those of the usual paths get the same with or without the
/// rest.
void number_namesakes(const program::Program& program, Records& records, const Workers& workers);

}  // namespace fika::excerpts
