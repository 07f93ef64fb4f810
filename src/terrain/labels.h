// What the maps are called, and when they were made. Nothing here reads a file.
#pragma once

#include "base/date.h"
#include "terrain/load.h"

// Gives each of so many maps its date. `text` is as in LoadOptions, and the paths are the maps'.
// It fails, with a usage error, unless each has one and none is earlier than the one before.
bool labels_find_dates(const char *text, const char *const *paths, int count, Date *dates,
                       Error *error);

// Fills in the name and the date of each map, whose path is set.
bool labels_settle(Terrain *terrain, const LoadOptions *options, Error *error);

// A map's name for a caption: without the file's ending, unless it takes that to tell maps apart.
Path label_brief(const Terrain *terrain, int map);

// The date at a position of the timeline, in a terrain that has dates. Between two maps it is told
// as finely as either's is, and toward the flat plane it stands still.
DateText label_date_at(const Terrain *terrain, double position);
