#pragma once

#include "fika/support/base/diagnostics.hpp"
#include "fika/support/base/limits.hpp"
#include "fika/support/base/text.hpp"
#include "fika/support/base/workers.hpp"

namespace fika {

/// What every stage is handed beside its inputs. It outlives all that the stages return.
struct Context {
    Limits limits;
    Workers workers;
    mutable Diagnostics diagnostics;
    Encodings encodings;
};

}  // namespace fika
