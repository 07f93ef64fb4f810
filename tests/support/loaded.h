// Loads maps as the command line would, in this process.
#pragma once

#include "support.h"

// Takes the maps and options of `info`, parted by single spaces. The terrain lasts until the next
// call, and so does what `said` returns: the notices, one to a line.
const Terrain *loaded(const char *format, ...) PRINTF_LIKE(1);
const char *said(void);

typedef enum {
    LOAD_USUAL,
    LOAD_ON_DEMAND, // with so little memory that nothing is held
    LOAD_PREVIEW,   // the same, asking for a preview
    LOAD_SAVING     // with just too little for the last that was loaded, so scratch files are used
} LoadWay;

// The same into a terrain of the caller's, to free.
void load_terrain(Terrain *terrain, LoadWay way, const char *format, ...) PRINTF_LIKE(3);

// Requires that a terrain reads the same, to the bit, held and on demand, on one thread and on
// several, in any region; and that its bounds are those of its samples.
void assert_on_demand_equals_held(const char *arguments);

// In metres above the base, for free().
float *read_whole_map(const Terrain *terrain, int map);

// Requires the load to fail, and returns the message.
const char *refused(const char *format, ...) PRINTF_LIKE(1);

// Compares the first map with `want`, in which NaN is a void.
#define assert_heights(terrain, tolerance, ...)                                                    \
    check_heights(terrain, (const double[]){__VA_ARGS__},                                          \
                  sizeof((const double[]){__VA_ARGS__}) / sizeof(double), tolerance, __FILE__,     \
                  __LINE__)
void check_heights(const Terrain *got, const double *want, size_t count, double tolerance,
                   const char *file, int line);

// Writes a float GeoTIFF with so many columns, from numbers parted by blanks, north row first.
// `options` are those of gdal_translate; with none it has 10 m cells in UTM zone 10.
void write_tiff(const char *path, int cols, const char *values, const char *options);

// A key of what `diff --json` prints for these maps and options.
double diff_value(const char *arguments, const char *key);

// Writes an ESRI ASCII grid of a plane that rises 0.1 to the east and 0.2 to the north.
void write_plane(const char *path, int cols, int rows, double cell, double west, double south);
double plane_height(Xy coordinates);

// Requires every valid sample of every map to lie on that plane, and returns how many are valid in
// all.
size_t check_plane(const Terrain *terrain, double tolerance);

typedef struct {
    int cols, rows;
    double cell, west, south; // of the samples' centres
} GridPlace;

// The plane there, north row first, for free().
float *plane_heights(GridPlace place);

// Writes an ESRI ASCII grid. NaN is a void.
void write_grid(const char *path, const float *heights, GridPlace place);
