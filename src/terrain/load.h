// From files to one terrain.
#pragma once

#include "base/log.h"
#include "formats/source.h"
#include "terrain/move.h"
#include "terrain/terrain.h"
#include "terrain/units.h"

enum { DEMO_MAPS = 2 };

// An option with one value for all the maps, or one for each. No values: not given.
typedef struct {
    int count;
    double values[MAX_MAPS];
} PerMap;

static inline double per_map(const PerMap *list, int map, double otherwise) {
    return list->count ? list->values[map % list->count] : otherwise;
}

typedef struct {
    int count;
    Band values[MAX_MAPS];
} BandPerMap;

typedef enum { EXTENT_OVERLAP, EXTENT_UNION } ExtentKind;

// In that order, ending in NULL.
extern const char *const extent_names[];

typedef enum { FIT_TILT, FIT_SHIFT, FIT_OFFSET } Fit;

// What is known of the ground, and whether to align the maps on it. It is for jobs/project.h, since
// it takes a terrain to use it. The texts are borrowed, and NULL if they are not given.
typedef struct {
    const char *zones_path, *zone_field, *stable_path, *drawing_path;
    bool aligns;
    int fit; // a Fit
} SurveyOptions;

// Zero is the default throughout.
typedef struct {
    PerMap height_m, offset_m;
    PerMap nodata; // NaN for none but the declared one
    BandPerMap bands;
    PerMap units;     // Units
    double cell_m[2]; // east and south
    double crop[4];   // west, south, east, north
    RawLayout raw;
    bool flip;
    bool smooths;    // away the terraces of maps of whole numbers
    int widest_hole; // fills those of up to so many of a map's samples across
    // Reduces a larger grid to so many samples on its longer side, by averaging. Its cells cover
    // the same ground, so its outermost samples lie farther in.
    int max_size;
    int extent; // an ExtentKind
    // Borrowed lists with commas between, or NULL. A name for all the maps or one for each; a date
    // for each, or "auto" for those in their paths.
    const char *names, *dates;
    SurveyOptions survey;
    const Move *moves; // one for each map, on the grid that the other options give; or NULL
    // Something to look at within a second or so, however large the maps. If they are too large to
    // load that fast, the grid is coarse, its samples are picked and not averaged, and the terrain
    // says is_preview. Nothing may be measured on that.
    bool wants_preview;
    bool skips_median;   // which only the land's colours need, and which takes time on a large map
    size_t memory_bytes; // the most for holding the maps whole, and else for caching parts of them
} LoadOptions;

static inline Units units_of(const LoadOptions *options, int map) {
    return (Units)per_map(&options->units, map, UNITS_UNSTATED);
}

static inline bool has_cell(const LoadOptions *options) {
    return options->cell_m[0] > 0;
}

static inline bool has_crop(const LoadOptions *options) {
    return options->crop[0] < options->crop[2];
}

// The names of the built-in demo's files.
extern const char *const demo_names[DEMO_MAPS];

// With no paths, loads the built-in demo. On failure the terrain is left zeroed.
bool terrain_load(Terrain *terrain, const Paths *paths, const LoadOptions *options, Log *log,
                  Error *error);
