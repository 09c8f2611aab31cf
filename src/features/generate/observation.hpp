#pragma once

#include "fika/synthesis/search/runner.hpp"
#include "observers.hpp"

namespace fika::generate {

/// Gives each specimen the checks that neither throw nor change what the test does, with the values that they have
/// when it runs first, on new static state. Removes the specimens that do not run as they did in the search.
void observe(std::vector<Specimen>& specimens, Observers& observers, search::Runner& runner);

}  // namespace fika::generate
