// Writes a project as a mesh or a heightmap.
#pragma once

#include "jobs/export_sampling.h"
#include "jobs/project.h"
#include "scene/view.h"

typedef enum {
    EXPORT_MODEL,      // an open mesh in the world's metres
    EXPORT_PRINT,      // a solid in millimetres
    EXPORT_LEVELS,     // a heightmap of 16-bit numbers
    EXPORT_RAW_LEVELS, // the same with no header
    EXPORT_METRES      // a heightmap of floats
} ExportKind;

static inline bool export_is_mesh(ExportKind kind) {
    return kind == EXPORT_MODEL || kind == EXPORT_PRINT;
}

static inline bool export_takes_texture(ExportKind kind) {
    return kind == EXPORT_MODEL;
}

// What a file of this name would hold. False if its ending is of no format.
bool export_kind_of(const char *path, ExportKind *kind);

// The endings of the formats, counted from 0. NULL after the last.
const char *export_extension(int index);

typedef struct {
    const char *path;
    // For the position, the exaggeration, the timeline and the textures' names. With no position, a
    // format that can morph does.
    const ViewOptions *view;
    Size size;            // of a heightmap; 0 for the grid's
    double max_error_m;   // of a mesh; NaN for a share of the relief
    size_t max_triangles; // 0 for no limit
    double print_width_mm, print_base_mm;
} ExportOptions;

typedef struct {
    bool morphs;     // else it holds one pose,
    double position; // which is this
    struct {
        size_t triangles, vertices;
        double error_m; // the largest at any sample
    } mesh;
    struct {
        Vec3 size_mm;
        double mm_per_m;
    } print;
    struct {
        Grid grid;
        HeightRange range; // black and white, or for floats the pose's lowest and highest
    } heightmap;
} ExportResult;

// The file and its companions appear whole or not at all, and replace no input. Errors name their
// file.
bool export_project(const Project *project, const ExportOptions *options, ExportResult *result,
                    Log *log, Error *error);
