// One pass over a map's values, on all cores, for what no header tells: their range, that one
// channel of a colour picture holds the heights, and that a value marks voids.
#pragma once

#include "base/log.h"
#include "terrain/stored.h"

typedef struct {
    Region part;  // to read. If it is not all, a sketch of the whole is weighed too
    Region inner; // whose range is wanted too; may be empty
    bool keeps_copy;
    bool may_have_markers;
    bool colour_is_explained; // by the user, so that it needs no notice
    Notices *notices;
    Progress *progress;
    double share; // of the progress, that this scan stands for
} ScanOptions;

// Of the stored values, with the markers as voids.
typedef struct {
    Range part, inner;
    Range judged; // all that was seen: what decisions about the whole map should go by
    double step;  // that they come in; 0 if they are not whole numbers
} Scan;

// Sets how `stored` is to be read from now on: its channel, its markers, and its copy if asked.
bool scan_map(Stored *stored, const ScanOptions *options, Scan *scan, Error *error);
