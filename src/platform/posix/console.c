// A POSIX process always has its streams. A desktop entry says that nobody sees them by an option.
#include "platform/console.h"

void console_open(void) {
}

void console_close(void) {
}

bool console_is_absent(void) {
    return false;
}

void console_alert(const char *text) {
    (void)text;
}
