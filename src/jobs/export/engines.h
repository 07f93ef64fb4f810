// What game engines take. A new one is a row of engines.c and a file of its own, which names the
// sources of its rules.
#pragma once

#include "jobs/export/export.h"

enum { MOST_IMPORT_STEPS = 12 };

// What to do in the engine, as lines of a label and a value. Zero is nothing.
typedef struct {
    int count;
    struct {
        const char *label;
        char value[160];
    } lines[MOST_IMPORT_STEPS];
} ImportSteps;

void steps_add(ImportSteps *steps, const char *label, const char *format, ...) PRINTF_LIKE(3);

// One tile of a heightmap, as it was written. All are of one size.
typedef struct {
    const ExportResult *result;
    Grid grid;
    Xy size_m;   // east and south
    Xy corner_m; // the north-west one of the first tile, east and south of the terrain's centre
    bool has_neighbours;
} Delivery;

typedef struct {
    const char *name;           // as it is typed
    const char *title;          // of what imports its heightmaps
    const char *const *endings; // of those, the best first, and then NULL
    const char *exr_channel;    // NULL for the usual one
    bool raw_starts_south;
    bool has_square_cells;
    bool green_is_south; // in a normal map
    // The samples of a tile that it takes, nearest to a wish for so many cells. The ground of a
    // tile is `aspect` times as wide as it is long.
    Size (*fit)(Xy cells, double aspect);
    void (*describe)(const Delivery *delivery, ImportSteps *steps);
    // Its settings for a baked map of each sort, and for a model that morphs; NULL for none.
    const char *normal_map, *data_map, *morphing_model;
} Engine;

// The first stands for no engine, and has only its name. Ends with a row that has none.
extern const Engine engines[];

// unreal.c, unity.c and godot.c
Size unreal_fit(Xy cells, double aspect), unity_fit(Xy cells, double aspect),
    godot_fit(Xy cells, double aspect);
void unreal_describe(const Delivery *delivery, ImportSteps *steps);
void unity_describe(const Delivery *delivery, ImportSteps *steps);
void godot_describe(const Delivery *delivery, ImportSteps *steps);

static inline bool engine_is_chosen(const Engine *engine) {
    return engine != &engines[0];
}

// The samples of a heightmap or a baked map, in all its tiles together. It says if the engine will
// not take the file, or takes it at a size that may surprise.
Size engine_raster_size(const ExportOptions *options, const Grid *own, Notices *notices);

// None if no engine was asked for, or if it needs none or will not take the file.
ImportSteps engine_import_steps(const ExportOptions *options, const ExportResult *result);
