#pragma once

#include "fika/synthesis/junit/stamp.hpp"

namespace fika::generate {
using junit::was_generated;
}  // namespace fika::generate
