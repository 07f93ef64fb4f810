#include "platform/process.h"

#include "platform/child.h"
#include "platform/console.h"
#include "platform/output.h"
#include "platform/windows/win32.h"

// Windows calls it on a thread of its own, so it may take locks and walk lists.
static BOOL WINAPI on_ending(DWORD event) {
    (void)event;
    child_abandon_all(); // first, or it could write its output again
    outputs_abandon_all();
    console_close();
    // Not ExitProcess, which would unload the graphics driver from under the threads that it
    // killed.
    return TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

void process_handle_signals(void) {
    SetConsoleCtrlHandler(on_ending, TRUE);
}
