// What the parts of an export share. export.c chooses an exporter, which writes each tile in turn;
// an export with no tiles is one tile.
#pragma once

#include "jobs/export/engines.h"
#include "platform/output.h"
#include "scene/palette.h"

typedef struct {
    const Project *project;
    const ExportOptions *options;
    const Engine *engine;
    Palette palette; // whose view is at the pose
    Outputs *outputs;
    Log *log;
    ExportResult *result; // has its kind, position and tiles
} Export;

// Each writes one format, and fills in its part of the result. Errors name their file.
typedef bool Exporter(const Export *export, Error *error);

Exporter export_glb, export_obj, export_stl;             // meshes.c
Exporter export_png, export_raw, export_tif, export_exr; // rasters.c
Exporter export_html;                                    // page.c

// tiles.c

typedef struct {
    Region region; // of the grid that is written
    Path path;
    FILE *file; // until another output is opened
} ExportTile;

static inline int export_tile_count(const Export *export) {
    return export->result->tiles.width * export->result->tiles.height;
}

// Fails unless the grid has a cell for each tile.
bool export_check_tiles(const Export *export, const Grid *grid, Error *error);

// Starts the file of a tile, counted in rows from the north-west.
bool export_open_tile(const Export *export, const Grid *grid, int index, ExportTile *tile,
                      Error *error);

// An importer would take them for part of the set.
void export_notice_leftover_tiles(const Export *export);
