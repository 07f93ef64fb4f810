#include "scene/land.h"

Land land_of(const View *view, const Terrain *terrain, const Materials *materials) {
    Land land = {.style = &styles[view->style],
                 .ramp = materials->ramp.count > 0 ? &materials->ramp : NULL,
                 .low_m = terrain->lowest_ground_m,
                 .span_m = terrain->top_m - terrain->lowest_ground_m};
    if (!isnan(view->span_m[0])) {
        land.low_m = view->span_m[0];
        land.span_m = view->span_m[1] - view->span_m[0];
    }
    if (land.span_m < 1e-6) // level ground, which is all lowland
        land.span_m = 1;

    bool has_own_colours = land.ramp || materials->layer_count > 0;
    land.snow_line = has_own_colours ? INFINITY : land.style->snow_line;
    if (!isnan(view->snow_m))
        land.snow_line = land_altitude(&land, view->snow_m);
    return land;
}

static double share_of(const Cover *cover, double altitude, double steepness) {
    double score = cover->weights.altitude * altitude + cover->weights.steepness * steepness;
    return clamp((score - cover->from) / (cover->to - cover->from), 0, 1);
}

static double linear_light(double srgb) {
    double share = srgb / 255;
    return share <= 0.04045 ? share / 12.92 : pow((share + 0.055) / 1.055, 2.4);
}

Vec3 land_colour(const Land *land, double height_m, double steepness) {
    const Style *style = land->style;
    double altitude = land_altitude(land, height_m), rockiness = 0;
    Vec3 colour = style->ground;
    int cover_count = land->ramp ? 0 : style_cover_count(style);
    for (const Cover *cover = style->covers; cover < style->covers + cover_count; cover++) {
        double share = share_of(cover, altitude, steepness);
        colour = vec3_lerp(colour, cover->colour, share);
        rockiness = lerp(rockiness, cover->rockiness, share);
    }
    if (land->ramp) {
        double rgb[3];
        ramp_colour(land->ramp, land->low_m, land->low_m + land->span_m, height_m, rgb);
        colour = (Vec3){linear_light(rgb[0]), linear_light(rgb[1]), linear_light(rgb[2])};
    }
    double snow = share_of(&SNOW, altitude - land->snow_line, steepness);
    return vec3_lerp(colour, SNOW.colour, fmin(snow, clamp(4 - 4 * rockiness, 0, 1)));
}
