#include "scene/land.h"

#include "scene/colours.h"
#include "shaders/rules.h"

// Of the span of the heights.
static const double SHORE_HEIGHT = 0.012, SNOWCAP_CLEARANCE = 0.22;

// A plain with a pit or a canyon in it lies at the top of its own span, and would be all snow. A
// span that the user gives fixes the line, so that crops agree.
static double styled_snow_line(const Land *land, const View *view, const Terrain *terrain) {
    const Style *style = land->style;
    if (!style->has_snowcaps || !isnan(view->span_m[0]))
        return style->snow_line;
    double clear_of_most = land_altitude(land, terrain->median_ground_m) + SNOWCAP_CLEARANCE;
    return fmax(style->snow_line, clear_of_most);
}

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
    land.water_m = isnan(view->water_m) ? -INFINITY : view->water_m;
    land.shore_m = SHORE_HEIGHT * land.span_m;

    bool has_own_colours = land.ramp || materials->layer_count > 0;
    land.snow_line = has_own_colours ? INFINITY : styled_snow_line(&land, view, terrain);
    if (!isnan(view->snow_m))
        land.snow_line = land_altitude(&land, view->snow_m);
    return land;
}

static double share_of(const Cover *cover, double altitude, LandPoint point) {
    Place weights = cover->weights;
    double score = weights.altitude * altitude + weights.steepness * point.steepness +
                   weights.hollowness * point.hollowness + weights.noise * point.noise;
    return cover_share(score, cover->from, cover->to);
}

static double shore_at(const Land *land, LandPoint point) {
    return shore_share(point.height_m - land->water_m, land->shore_m, point.noise);
}

typedef struct {
    Vec3 colour;
    double rockiness;
} Soil;

static Soil styled_soil(const Land *land, LandPoint point) {
    const Style *style = land->style;
    Soil soil = {.colour = style->ground};
    const Cover *end = style->covers + style_cover_count(style);
    for (const Cover *cover = style->covers; cover < end; cover++) {
        double share = share_of(cover, land_altitude(land, point.height_m), point);
        soil.colour = vec3_lerp(soil.colour, cover->colour, share);
        soil.rockiness = lerp(soil.rockiness, cover->rockiness, share);
    }
    soil.colour =
        vec3_lerp(soil.colour, style->shore, shore_at(land, point) * (1 - soil.rockiness));
    soil.colour = vec3_scale(soil.colour, mottling(style->grain, point.noise));
    return soil;
}

static Soil ramp_soil(const Land *land, LandPoint point) {
    double rgb[3];
    ramp_colour(land->ramp, land->low_m, land->low_m + land->span_m, point.height_m, rgb);
    return (Soil){.colour = colour_from_srgb(rgb[0], rgb[1], rgb[2])};
}

Vec3 land_colour(const Land *land, LandPoint point) {
    Soil soil = land->ramp ? ramp_soil(land, point) : styled_soil(land, point);
    double fallen = share_of(&SNOW, land_altitude(land, point.height_m) - land->snow_line, point);
    return vec3_lerp(soil.colour, SNOW.colour, snow_share(fallen, soil.rockiness));
}

void land_layer_weights(const Land *land, LandPoint point, double weights[MAX_LAYERS]) {
    double altitude = land_altitude(land, point.height_m), shore = shore_at(land, point), sum = 0;
    for (int layer = 0; layer < MAX_LAYERS; layer++) {
        weights[layer] = layer_weight(layer, altitude, point.steepness, point.noise, shore);
        sum += weights[layer];
    }
    for (int layer = 0; layer < MAX_LAYERS; layer++)
        weights[layer] /= sum;
}
