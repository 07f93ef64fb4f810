// Reads the sheets of a mosaic from any thread, while only a few of them are open.
#pragma once

#include "formats/mosaic.h"

typedef struct SheetCache SheetCache;

// The sheets must outlive it.
SheetCache *sheet_cache_create(const Sheets *sheets, SheetOpener *open,
                               const SourceOptions *options, Error *error);

// Takes NULL.
void sheet_cache_free(SheetCache *cache);

// As a source's `read` and `read_overview`, in one sheet's own columns and rows.
bool sheet_cache_read(SheetCache *cache, size_t sheet, int channel, Region region, float *out,
                      Error *error);
bool sheet_cache_read_overview(SheetCache *cache, size_t sheet, int channel, int cols, int rows,
                               float *out, bool *is_read, Error *error);
