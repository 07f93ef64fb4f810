// One map on its way from its file to the grid:
//
//     Source  ->  Stored  ->  Resampler  ->  Conversion
//     channels    values      on the grid    in metres
#pragma once

#include "terrain/move.h"
#include "terrain/resample.h"
#include "terrain/scan.h"
#include "terrain/scratch_grid.h"

// metres = gain * stored + shift
typedef struct {
    double gain, shift;
} Conversion;

// It must stay where it is.
typedef struct {
    const char *name; // borrowed
    Source source;
    Source sketch; // read in place of the source, for a preview
    Stored stored;
    Resampler resampler;
    Conversion conversion;
    Plane lift;           // added after that, to align it
    bool is_change;       // its metres are added to the map before
    ScratchGrid finished; // if it is open, the whole map in metres, to spare resampling it again

    bool is_scanned;
    Scan scan;
    bool scan_bounds_grid; // the scan's `inner` is just the samples that are on the grid
} Input;

// Whether its samples on the grid are the file's own, which are quick to read again.
static inline bool input_is_verbatim(const Input *input) {
    return input->resampler.method == RESAMPLE_COPY && !stored_is_mended(&input->stored);
}

// Turns stored values into metres. Voids stay, and nothing becomes infinite.
void input_convert(const Input *input, float *values, size_t count);

// Lets go of the file, and keeps what the header said and the scan found.
void input_release(Input *input);

// Safe on a zeroed input.
void input_close(Input *input);

// Fills a region within the grid with one of the maps, in metres. From any thread. `progress` is
// only asked whether to stop, and may be NULL. Errors name the file.
bool inputs_read(const Input *inputs, int map, Region region, float *out, Progress *progress,
                 Error *error);

// A void in `change` is no change. `out` may be either of the others.
void add_change(const float *heights, const float *change, float *out, size_t count);
