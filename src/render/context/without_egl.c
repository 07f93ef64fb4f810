// For systems that have no EGL, where every context comes from a window.
#include "render/context/egl.h"

bool headless_open_egl(Headless *headless) {
    *headless = (Headless){0};
    return false;
}

void headless_explain(Error *error) {
    error->advice = advice(REMEDY_NONE); // which would be to do without a window
}

void headless_close_egl(Headless *headless) {
    *headless = (Headless){0};
}
