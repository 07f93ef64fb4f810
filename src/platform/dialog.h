// The desktop's own dialog for choosing files. On POSIX it is another program: zenity or kdialog.
#pragma once

#include "base/paths.h"

// Zero is closed.
typedef struct {
    void *answer; // where the system's code will find it
    int process;  // on POSIX
} Dialog;

static inline bool dialog_is_open(const Dialog *dialog) {
    return dialog->answer != NULL;
}

// It starts in the folder of `beside`, and does not wait. Fails if there is no dialog.
bool dialog_open(Dialog *dialog, const char *title, const char *beside, Error *error);

// If the user has answered, closes it and adds the files that were chosen, which may be none.
bool dialog_poll(Dialog *dialog, Paths *chosen, Error *error);

// Takes it off the screen, if it is still there.
void dialog_close(Dialog *dialog);
