// A mesh as plain arrays, and the formats that it is written in. Write errors are left in the
// stream.
#pragma once

#include <stdio.h>

#include "base/log.h"
#include "base/paths.h"
#include "formats/picture.h"

enum { MAX_TARGETS = 64 };

// Three floats for each vertex, but for colours, and the base's tangents, which have a fourth.
// A writer says which it needs.
typedef struct {
    const char *name;
    float *positions, *normals, *tangents;
    float *colours; // linear RGBA; NULL if there is a texture
} Shape;

// Zero is empty.
typedef struct {
    size_t vertex_count, triangle_count;
    uint32_t *corners; // three vertices for each triangle, anticlockwise from outside
    float *uvs;        // from the top left corner of the texture
    Shape base;
    Shape targets[MAX_TARGETS]; // added to the base, each times its weight
    int target_count;
    size_t key_count; // of the animation
    float *key_times, *key_weights;
    // Each has no samples if there is none.
    Picture texture;
    Picture normal_map; // in tangent space, with green toward the top
} Mesh;

void mesh_free(Mesh *mesh);

// Whether a .glb could hold a mesh of these counts. If not, the error says what to do.
bool glb_check_size(const Mesh *counts, bool has_colours, Error *error);

// Needs everything. By default the first target has all the weight.
bool glb_write(FILE *file, const Mesh *mesh, Progress *progress, Error *error);

typedef struct {
    Path material, picture;
} ObjCompanions;

// Names for the files beside a textured OBJ, which replace none but those of the OBJ's last export.
ObjCompanions obj_companions(const char *obj_path);

// Needs the base's positions and normals, and the UVs. `material_file` may be NULL.
bool obj_write(FILE *file, const Mesh *mesh, const char *material_file, Progress *progress,
               Error *error);
void mtl_write(FILE *file, const char *texture_file);

// Binary. Needs the base's positions.
bool stl_write(FILE *file, const Mesh *mesh, Progress *progress, Error *error);

// For formats: writes items 0 to `count`, which are a `share` of the progress. It stops at a write
// error, and fails only if it is cancelled.
typedef void WriteItem(FILE *file, const Mesh *mesh, size_t index);
bool mesh_write_items(FILE *file, const Mesh *mesh, WriteItem *write, size_t count, double share,
                      Progress *progress, Error *error);
