#include "render/context/headless.h"

#include "render/context/egl.h"
#include "render/context/window.h"

bool headless_open(Headless *headless, Error *error) {
    if (headless_open_egl(headless))
        return true;
    headless->uses_window = window_connect(error);
    if (headless->uses_window && window_open(16, 16, error))
        return true;
    headless_close(headless);
    headless_explain(error);
    return false;
}

void headless_close(Headless *headless) {
    if (headless->uses_window)
        window_disconnect();
    headless_close_egl(headless);
}
