// Fills in web/page.html.
#pragma once

#include "jobs/project.h"
#include "platform/stream.h"

typedef struct {
    const Project *project; // sealed
    const char *title;      // NULL for one made of the maps' names
    const char *scene;
    Capture parcel, still;
} PageParts;

// The user's words go in as text, or in base 64, and never into a script. Write errors are left in
// the stream.
void page_html_write(FILE *file, const PageParts *parts);
