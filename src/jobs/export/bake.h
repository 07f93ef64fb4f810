// Baked maps: what the shaders would work out at each point of a pose, with no light, and no GL.
// A new one is a name here and a row of bake.c.
#pragma once

#include "jobs/export/bands.h"
#include "jobs/export/field.h"
#include "render/light/noise.h"
#include "scene/palette.h"

typedef enum {
    BAKED_NONE,
    BAKED_NORMAL,
    BAKED_SKY,
    BAKED_SLOPE,
    BAKED_COLOUR,
    BAKED_SPLAT,
    BAKED_COUNT
} BakedMapId;

typedef struct Baker Baker;
typedef struct BakedPoint BakedPoint;

typedef struct {
    const char *name;
    const char *meaning; // of its channels, for the user
    int channels;
    bool is_colour; // so it is sRGB, and goes by the palette's surface
    // Makes what it needs of the whole pose. May be NULL.
    bool (*prepare)(Baker *baker, Error *error);
    // Gives each channel a value from 0 to 1.
    void (*shade)(const Baker *baker, const BakedPoint *point, double *values);
} BakedMap;

// Ends with a row that has no name.
extern const BakedMap baked_maps[BAKED_COUNT + 1];

// Set the fields down to `progress`, call baker_prepare, and always end with baker_free.
struct Baker {
    const BakedMap *map;
    const Palette *palette; // at the pose
    PoseGrid pose;          // baker_surface's. After baker_prepare it may be moved
    bool green_is_south;    // in a normal
    bool marks_voids;       // with 0, which then no ground has; else they are like the level floor
    Progress *progress;

    Field field; // the sky that each place sees, or its hollowness
    Mottle mottle;
    atomic_size_t voids;
    atomic_bool has_ground;
};

Surface baker_surface(const BakedMap *map, const Palette *palette);
bool baker_prepare(Baker *baker, Error *error);
void baker_free(Baker *baker);

// Of 16 bits for each channel.
PixelSource baker_pixels(Baker *baker);
