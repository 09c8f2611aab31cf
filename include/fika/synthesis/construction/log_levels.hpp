#pragma once

#include "fika/synthesis/construction/hints.hpp"

/// Many untested calls are to a logger, behind `if (log.isDebugEnabled())`.
namespace fika::construction {

/// Starts the sequence by turning on all logging for the hinted code, in each framework that the class path has.
void log_everything(sequence::Sequence& sequence, const Hints& hints, const sequence::Types& types);

/// Ends it by turning off again what `log_everything` turned on.
void restore_log_levels(sequence::Sequence& sequence);

}  // namespace fika::construction
