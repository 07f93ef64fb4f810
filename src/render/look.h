// The textures and uniforms that colour and light the ground.
#pragma once

#include "render/frame.h"
#include "render/light/light.h"

// Zero is ready. It serves one scenery.
typedef struct {
    Light light;
    GLuint light_texture, grain, scale;
    Size light_size;
    Mode scale_mode;
    GLuint drapes[MAX_MAPS];
    double grain_reach_m; // the depth at which it has faded out
} Look;

// Brings the textures up to date for a frame.
bool look_update(Look *look, const Frame *frame, Error *error);

// Uploads a map's draped picture, if it has one that is not on the GPU yet.
bool look_load_drape(Look *look, const Drapes *drapes, int map, Error *error);

// How many copies of the grain show at a depth.
int look_grains(const Look *look, double depth_m);

Defines look_defines(const Frame *frame);

// Sets what shaders/ground.frag and land.glsl declare.
void look_bind(const Look *look, const Frame *frame, GLuint program);

void look_free(Look *look);
