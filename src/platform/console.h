// The standard streams, which a Windows program may be started without.
#pragma once

#include <stdbool.h>

// Makes all three streams usable, as UTF-8 with plain line feeds. Call it first of all. After it,
// stderr may be buffered.
void console_open(void);

// Leaves the terminal as it was found. Any thread may call it, for a process that is about to end.
void console_close(void);

// Whether nobody can see stderr, as after a double-click.
bool console_is_absent(void);

// If so, shows the text in a box, and waits for the user.
void console_alert(const char *text);
