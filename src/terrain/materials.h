// What the user gave to dress the terrain in: draped pictures, tiling layers and a colour ramp.
#pragma once

#include "formats/text/ramp.h"
#include "terrain/drape.h"

// Their names. The paths are its own, and a copy of the struct borrows them. Zero is none.
typedef struct {
    Paths textures; // to drape
    Paths layers;
    Paths splat, ramp; // each has one at most
} MaterialFiles;

// Whether or not it succeeds, call material_files_free.
bool material_files_copy(MaterialFiles *copy, const MaterialFiles *files, Error *error);
void material_files_free(MaterialFiles *files);

// Adds them all to a list.
bool material_files_list(const MaterialFiles *files, Paths *list, Error *error);

// Unless there is a splat map, they cover level ground, steep ground, high ground and the shore.
enum { MAX_LAYERS = 4 };

// Zero is none.
typedef struct {
    Drapes drapes;
    int layer_count;
    Picture layers[MAX_LAYERS]; // 8-bit RGBA, and opaque
    Picture splat;              // see splat_load; it has no samples if there is none
    Ramp ramp;
    Paths files; // every file that was read
} Materials;

// Whether or not it succeeds, call materials_free.
bool materials_load(Materials *materials, const Terrain *terrain, const MaterialFiles *files,
                    Log *log, Error *error);
void materials_free(Materials *materials);
