// Writes a project as a mesh, a heightmap, a baked map or a page: one file, or a set of tiles.
#pragma once

#include "jobs/export/sampling.h"
#include "jobs/project.h"
#include "scene/view.h"

typedef enum {
    EXPORT_MODEL,  // an open mesh in the world's metres
    EXPORT_PRINT,  // a solid in millimetres
    EXPORT_LEVELS, // a heightmap of 16-bit numbers
    EXPORT_METRES, // a heightmap of floats
    EXPORT_BAKED,  // a 16-bit picture of something other than height
    EXPORT_PAGE    // the viewer and the maps, for a browser
} ExportKind;

static inline bool export_is_mesh(ExportKind kind) {
    return kind == EXPORT_MODEL || kind == EXPORT_PRINT;
}

// What the user asked of an export. Zero is the default, but for the last three.
typedef struct {
    Size size;          // of a heightmap, a baked map, a model's baked pictures, or a page's still
    Size tiles;         // across and down
    int engine;         // a row of engines.h's table
    int map;            // a row of bake.h's table
    bool bakes;         // a model's normals and colours, as pictures
    int max_triangles;  // in all the tiles together
    double max_error_m; // NaN for a share of the relief
    double print_width_mm, print_base_mm;
} ExportSettings;

// Across and down; 1 x 1 for one file.
static inline Size export_tiles(const ExportSettings *settings) {
    return (Size){max_int(settings->tiles.width, 1), max_int(settings->tiles.height, 1)};
}

typedef struct {
    const char *path;
    // For the pose, the colours, the timeline and the textures' names. With no position, a format
    // that can morph does.
    const ViewOptions *view;
    ExportSettings settings;
    struct {
        int most_side;     // of its maps; 0 for as many samples as are fit to e-mail
        const char *scene; // the view's options, as the text of a scene
    } page;
} ExportOptions;

// What such a file would hold. False if its ending is of no format, or of none that takes the map.
bool export_kind_of(const char *path, int map, ExportKind *kind);

// The endings of the formats, counted from 0. NULL after the last.
const char *export_extension(int index);

static inline bool export_is_raw(const char *path) {
    return path_has_extension(path, ".raw") || path_has_extension(path, ".r16");
}

// Takes NULL.
static inline bool export_is_page(const char *path) {
    return path && (path_has_extension(path, ".html") || path_has_extension(path, ".htm"));
}

// Fails in a build that has no viewer for pages.
bool export_check_pages(const char *path, Error *error);

// The name of a tile, counted from the north-west; with no tiles, the path itself.
Path export_tile_path(const ExportOptions *options, int x, int y);

typedef struct {
    ExportKind kind;
    bool morphs;     // else it holds one pose,
    double position; // which is this
    Size tiles;      // 1 x 1 for one file
    Mode mode;       // whose colours it has, if it has any
    MapPair pair;    // if that compares
    ChangeScale change_scale;
    struct {
        size_t triangles, vertices; // in all the tiles
        double error_m;             // the largest at any sample
        Size picture;               // that is baked into the last tile; else 0
    } mesh;
    struct {
        Vec3 size_mm;
        double mm_per_m;
    } print;
    struct {
        Grid grid;         // of all the tiles together
        HeightRange range; // black and white, or for floats the lowest and highest
        bool starts_south;
    } raster;
    struct {
        Grid grid;
        double rounding_m; // of its heights
        double bytes;
    } page;
} ExportResult;

// The files and their companions appear whole or not at all, and replace no input. Errors name
// their file.
bool export_project(const Project *project, const ExportOptions *options, ExportResult *result,
                    Log *log, Error *error);
