#include "fika/support/platform/windows.hpp"
#include "fika/support/process/interrupt.hpp"
#include "first_interrupt.hpp"

namespace fika::process {
namespace {

BOOL WINAPI note_event(DWORD event) {
    if (!note_interrupt()) return FALSE;
    // When the console is closed, the process lives only until its handler returns, and for five seconds at most.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) ::Sleep(5000);
    return TRUE;
}

}  // namespace

struct InterruptScope::Handlers {};

InterruptScope::InterruptScope() { ::SetConsoleCtrlHandler(note_event, TRUE); }

InterruptScope::~InterruptScope() {
    ::SetConsoleCtrlHandler(note_event, FALSE);
    forget_interrupt();
}

}  // namespace fika::process
