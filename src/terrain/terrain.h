// A stack of heightmaps on one grid, of any size. Samples are read a region at a time, from any
// thread, and memory does not grow with the grid, unless a file has to be decoded whole. No GL.
#pragma once

#include <stdint.h>

#include "base/log.h"
#include "base/paths.h"
#include "terrain/geodesy.h"
#include "terrain/grid.h"

enum { MAX_MAPS = 64 };

// One file as it was read, before it met the others.
typedef struct {
    char *path;
    char *name;     // what to call it
    char date[16];  // as in 2019-06-01, 2019-06 or 2019; empty if the maps have no dates
    double day;     // of that date, counted from 1970-01-01
    bool is_change; // its file holds what to add to the map before
    const char *format, *sample_type;
    int cols, rows;
    double min_m, max_m;
    double step_m; // from one stored value to the next; 0 if they are not whole numbers
    size_t voids;
    bool is_partial; // not read whole, so the range and voids are of the part that was
    bool is_relative;
    double height_m, offset_m; // of a relative map: black to white, and black
    char unit[64];             // in words
    char crs[160];             // empty if it has none
    Xy cell_m;                 // 0 if it has none
} MapFacts;

// Reads the maps that are not held.
typedef struct OpenMaps OpenMaps;

typedef struct {
    Grid grid;
    int map_count;
    double base_m; // samples are floats above this, so that a large offset costs no precision
    // A map that is small enough is held whole, north row first; else this is NULL, and it is read
    // through `open_maps`. Either way, use terrain_read.
    float *held[MAX_MAPS];
    OpenMaps *open_maps;
    int block_cols, block_rows; // for terrain_block; 0 if any shape will do
    Georef georef;              // north up, if it is placed
    CellAreas areas; // where a projection or degrees make cells differ; else all are the grid's
    Affine to_whole; // from a sample to shares, 0 to 1, of the maps' width and height uncropped
    bool cell_is_assumed, height_is_assumed;
    bool is_reduced; // the grid is coarser than the maps, because LoadOptions.max_size asked
    bool is_preview; // see LoadOptions
    MapFacts facts[MAX_MAPS];
    double floor_m;         // the flat plane
    double lowest_m, top_m; // bounds of every pose, the flat plane among them
    double lowest_ground_m; // of the maps alone
    double median_ground_m; // of all the maps, roughly; NaN if it is not known
    Paths files;            // every file that was read
} Terrain;

// Safe on a zeroed or half-built terrain.
void terrain_free(Terrain *terrain);

// Fills `out` with a region of one map, in metres above base_m. A void is NaN, and so is any part
// of the region that is off the grid. A sample reads the same in whatever region it is asked for.
// Errors name the file.
bool terrain_read(const Terrain *terrain, int map, Region region, float *out, Error *error);

// The same for a few samples, through a cache, for queries that come again and again. What cannot
// be read is void, and is remembered for terrain_check.
void terrain_peek(const Terrain *terrain, int map, Region region, float *out);

// Fails if a terrain_peek has since the last check.
bool terrain_check(const Terrain *terrain, Error *error);

// To visit every sample once, read these blocks, roughly in order. They tile the grid, have at most
// BLOCK_SAMPLES each, and are shaped to suit the files. They do not depend on the number of
// threads.
enum { BLOCK_SAMPLES = 1 << 20 };
int terrain_block_count(const Terrain *terrain);
Region terrain_block(const Terrain *terrain, int index);

// The samples that are void in any map. It may have to read them all.
bool terrain_count_voids(const Terrain *terrain, uint64_t *voids, Progress *progress, Error *error);

static inline bool terrain_has_dates(const Terrain *terrain) {
    return terrain->facts[0].date[0] != '\0';
}

static inline double terrain_relief_m(const Terrain *terrain) {
    return terrain->top_m - terrain->floor_m;
}

static inline bool terrain_scale_is_assumed(const Terrain *terrain) {
    return terrain->cell_is_assumed || terrain->height_is_assumed;
}

// The coordinates of a point of the world, if the terrain is placed.
Xy terrain_coordinates(const Terrain *terrain, double x, double z);
