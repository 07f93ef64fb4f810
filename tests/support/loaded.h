// Loads maps as the command line would, in this process.
#pragma once

#include "support.h"

// Takes the maps and options of `info`, parted by single spaces. The terrain lasts until the next
// call, and so does what `said` returns: the notices, one to a line.
const Terrain *loaded(const char *format, ...) PRINTF_LIKE(1);
const char *said(void);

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
