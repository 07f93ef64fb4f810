// Being told to end.
#pragma once

// Makes Ctrl-C, SIGTERM, SIGHUP and the closing of a console remove unfinished outputs before the
// process ends, and turns a file size limit into a write error. Call it before any thread starts.
void process_handle_signals(void);
