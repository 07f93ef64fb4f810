// The pictures that a model carries: a draped one, or its own ground's, baked.
#pragma once

#include "formats/mesh.h"
#include "jobs/export/bake.h"
#include "jobs/export/work.h"

// Whether the model's colours are a draped picture.
bool pictures_have_drape(const Export *export);

// Gives a mesh the part of the nearest map's drape that lies over a region, with grey where it has
// nothing.
bool pictures_take_drape(const Export *export, Region region, Mesh *mesh, Error *error);

// Zero bakes nothing.
typedef struct {
    Baker colours, normals;
} ModelBakers;

// Whether or not it succeeds, call model_bakers_free.
bool model_bakers_prepare(ModelBakers *bakers, const Export *export, Error *error);
void model_bakers_free(ModelBakers *bakers);

// Gives a mesh over a region its texture, unless it has a drape.
bool pictures_bake_colours(ModelBakers *bakers, const Export *export, Region region, Mesh *mesh,
                           Error *error);

// And its normal map, once it has its shape.
bool pictures_bake_normals(ModelBakers *bakers, const Export *export, Region region, Mesh *mesh,
                           Error *error);
