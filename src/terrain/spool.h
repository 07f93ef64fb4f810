// A scratch copy of a file that is packed or in strips, for reading narrow regions of it. The file
// would have to decode each row again for every region along it; the copy decodes it once.
#pragma once

#include "formats/source_read.h"

typedef struct Spool Spool;

// For a part of a source, which must outlive it. Nothing is copied until it is asked for.
Spool *spool_create(Source *source, Region part, ReadOptions reading, Error *error);
void spool_free(Spool *spool);

// As source_read, from any thread. Wide regions and those that leave the part come from the source,
// and so does everything if there is no room for a copy.
bool spool_read(Spool *spool, Region region, float *out, Error *error);
