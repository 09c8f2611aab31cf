#pragma once

#include "machine.hpp"

namespace fika::symbolic {

/// Writes the test for the machine's path, which has ended with all its inputs made, and says what it will return.
void write_witness(Machine& m, PathReport& report);

/// What a variable holds after the statements before `end`, much as Java would write it.
std::string describe_variable(const sequence::Sequence& code, sequence::Variable variable, sequence::Variable end);

}  // namespace fika::symbolic
