// What a page shows until its viewer runs, and wherever that cannot.
#pragma once

#include "jobs/export/work.h"

// A JPEG of a sealed project that is prepared: its first view, or with no OpenGL a shaded plan.
bool page_still_write(FILE *file, const Export *export, const Project *sealed, Error *error);
