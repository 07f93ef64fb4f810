#include "ui/figures/notes.h"

#include <stdarg.h>
#include <stdio.h>

void notes_add(Notes *notes, const char *format, ...) {
    char sentence[MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(sentence, sizeof sentence, format, args);
    va_end(args);
    text_append(notes->text, sizeof notes->text, "%s%s.", *notes->text ? " " : "", sentence);
}

void notes_add_caveats(Notes *notes, const Terrain *terrain, double threshold_m) {
    if (terrain_scale_is_assumed(terrain))
        notes_add(notes, "The scale is assumed");
    if (terrain->is_reduced)
        notes_add(notes, "On a grid reduced to %d × %d", terrain->grid.cols, terrain->grid.rows);
    if (threshold_m > 0)
        notes_add(notes, "Changes of up to %g\u00A0m are left out", threshold_m);
    notes->kept = strlen(notes->text);
}
