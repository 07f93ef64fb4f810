// The desktop's own dialog for choosing files, which is another program: zenity or kdialog. POSIX.
#pragma once

#include <stdio.h>

#include "base/paths.h"

// Zero is closed.
typedef struct {
    int process;
    FILE *answer;
} Dialog;

static inline bool dialog_is_open(const Dialog *dialog) {
    return dialog->answer != NULL;
}

// It starts in the folder of `near`, and does not wait. Fails if there is no such program.
bool dialog_open(Dialog *dialog, const char *title, const char *near, Error *error);

// If the user has answered, closes it and adds the files that were chosen, which may be none.
bool dialog_poll(Dialog *dialog, Paths *chosen, Error *error);

// Takes it off the screen, if it is still there.
void dialog_close(Dialog *dialog);
