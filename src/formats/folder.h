// A folder or an archive, as one map.
#pragma once

#include "formats/mosaic.h"

// An ArcInfo grid is a folder, which is opened by the header in it. `header` may be NULL.
bool folder_is_arcinfo_grid(const char *folder, Path *header);

// Tries each file with `open`. The source has no file of its own.
bool folder_open(Source *source, const char *folder, SheetOpener *open,
                 const SourceOptions *options, Error *error);
