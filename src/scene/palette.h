// The colours that an export gives the ground: the land's, or those of a mode that has a scale.
#pragma once

#include "scene/land.h"

// It borrows what it points to.
typedef struct {
    const Terrain *terrain;
    const View *view; // with its change fitted, if it wants that
    Land land;
} Palette;

Palette palette_of(const View *view, const Terrain *terrain, const Materials *materials);

static inline bool palette_has_scale(const Palette *palette) {
    return modes[palette->view->mode].scale != NULL;
}

static inline bool palette_shows_change(const Palette *palette) {
    return modes[palette->view->mode].compares;
}

// The surface that decides the colours at a position of the timeline. It is the pose, exaggerated;
// or one that stands above the floor by the change.
Surface palette_surface(const Palette *palette, double position);

// Of the ground of an exaggerated pose, with no hollowness or noise.
LandPoint palette_land_point(const Palette *palette, Ground ground);

// In linear light, for the ground of palette_surface. The rest are as in a Place.
Vec3 palette_colour(const Palette *palette, Ground ground, double hollowness, double noise);
