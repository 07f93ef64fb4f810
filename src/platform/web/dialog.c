// A page has none.
#include "platform/dialog.h"

bool dialog_open(Dialog *dialog, const char *title, const char *beside, Error *error) {
    (void)dialog, (void)title, (void)beside;
    return fail(error, "a page opens no files");
}

bool dialog_poll(Dialog *dialog, Paths *chosen, Error *error) {
    (void)dialog, (void)chosen, (void)error;
    return true;
}

void dialog_close(Dialog *dialog) {
    (void)dialog;
}
