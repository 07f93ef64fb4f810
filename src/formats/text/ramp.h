// Colours by height, in the text format of `gdaldem color-relief`.
#pragma once

#include "platform/file.h"

typedef struct {
    double value; // in metres, or in percent of a span of heights
    bool is_percent;
    uint8_t rgb[3]; // sRGB
    int order;      // in the file
} RampStop;

// Zero is none.
typedef struct {
    RampStop *stops; // in the order of the file
    size_t count, capacity;
} Ramp;

// Errors give the line and leave the name to the caller. Whether or not it succeeds, call
// ramp_free.
bool ramp_read(Ramp *ramp, const File *file, Error *error);
void ramp_free(Ramp *ramp);

// In these three, 0% is `low_m` and 100% is `high_m`.
double ramp_stop_m(const RampStop *stop, double low_m, double high_m);

// A copy whose stops are all in metres, and rise. Whether or not it succeeds, call ramp_free.
bool ramp_sort(Ramp *sorted, const Ramp *ramp, double low_m, double high_m, Error *error);

// The sRGB colour at a height, from 0 to 255. It blends between the stops on either side, and
// beyond the last it stays. The ramp must have a stop.
void ramp_colour(const Ramp *ramp, double low_m, double high_m, double height_m, double rgb[3]);
