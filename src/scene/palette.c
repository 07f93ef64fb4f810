#include "scene/palette.h"

#include "scene/colours.h"

Palette palette_of(const View *view, const Terrain *terrain, const Materials *materials) {
    return (Palette){.terrain = terrain, .view = view, .land = land_of(view, terrain, materials)};
}

Surface palette_surface(const Palette *palette, double position) {
    if (!palette_shows_change(palette))
        return surface_at(palette->terrain, position, palette->view->exaggeration);
    View there = *palette->view;
    there.position = position;
    MapPair pair = view_pair(&there, palette->terrain->map_count);
    return (Surface){.terrain = palette->terrain,
                     .pose = {.maps = {pair.before, pair.after}, .weights = {-1, 1}}};
}

LandPoint palette_land_point(const Palette *palette, Ground ground) {
    double floor_m = palette->terrain->floor_m;
    return (LandPoint){.height_m =
                           floor_m + (ground.height_m - floor_m) / palette->view->exaggeration,
                       .steepness = 1 - slope_normal(ground.slope).y};
}

static double along_scale(const Palette *palette, Ground ground) {
    const View *view = palette->view;
    if (palette_shows_change(palette))
        return change_scale_along(view_change_scale(view),
                                  ground.height_m - palette->terrain->floor_m);
    return slope_degrees(ground.slope, view->exaggeration) / modes[view->mode].scale_top;
}

Vec3 palette_colour(const Palette *palette, Ground ground, double hollowness, double noise) {
    if (palette_has_scale(palette)) {
        Colour colour = scale_colour(palette->view->mode, along_scale(palette, ground));
        return colour_from_srgb(colour.r, colour.g, colour.b);
    }
    LandPoint point = palette_land_point(palette, ground);
    point.hollowness = hollowness;
    point.noise = noise;
    return land_colour(&palette->land, point);
}
