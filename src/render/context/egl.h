// What headless.c needs of egl.c. The build takes without_egl.c in its place on Windows and macOS.
#pragma once

#include "render/context/headless.h"

// Given why a hidden window failed too, leaves the best account of why there is no context.
void headless_explain(Error *error);

void headless_close_egl(Headless *headless);
