// Reads a source onto another lattice. Aligned samples stay exact, a reduction keeps volumes, and
// voids keep their size.
#pragma once

#include "terrain/mapping.h"
#include "terrain/regions.h"
#include "terrain/stored.h"

typedef enum {
    RESAMPLE_COPY,        // the lattice's samples are the source's
    RESAMPLE_INTERPOLATE, // they are no farther apart
    RESAMPLE_AVERAGE,     // they are farther apart, along the source's rows and columns
    RESAMPLE_SUPERSAMPLE, // and if turned or wrapped, a finer lattice is interpolated and averaged
} ResampleMethod;

typedef struct {
    int cols, rows; // of the lattice
    Mapping mapping;
    ResampleMethod method;
    Xy steps;    // in the source's samples, from one of the lattice's to the next
    Region part; // of the source that is used: exactly for a copy, else roughly. It may be empty
} Resampler;

// It borrows both CRSs. Whether or not it succeeds, call resampler_close.
bool resampler_open(Resampler *resampler, const Source *source, const Lattice *lattice,
                    Error *error);
void resampler_close(Resampler *resampler);

// For pictures: interpolates, which is several times quicker than averaging, if that skips no
// sample.
void resampler_prefer_speed(Resampler *resampler);

// Fills a region within the lattice, with NaN where the source has nothing; near a map of change,
// with no change. A sample does not depend on the region. From any thread. `progress` is only asked
// whether to stop, and may be NULL.
bool resampler_read(const Resampler *resampler, const Stored *stored, Region region, float *out,
                    Progress *progress, Error *error);

// The source's samples that go into one of the lattice's; at least 1.
static inline double resampler_samples_per_cell(const Resampler *resampler) {
    return fmax(resampler->steps.x, 1) * fmax(resampler->steps.y, 1);
}

// Blocks that tile the lattice, each made from a bounded number of the source's samples. Wide ones
// span the lattice, if `most_samples` allows.
Blocks resampler_blocks(const Resampler *resampler, bool are_wide, int most_samples);
