#pragma once

namespace fika::process {

/// False if this one is to end the process. A signal handler may call it.
bool note_interrupt();

void forget_interrupt();

}  // namespace fika::process
