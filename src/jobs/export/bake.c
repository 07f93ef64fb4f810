#include "jobs/export/bake.h"

#include "base/memory.h"
#include "scene/colours.h"
#include "terrain/regions.h"

struct BakedPoint {
    Ground ground; // in a void, level at the floor
    bool is_void;
    Xy at; // in the terrain's columns and rows
};

static void shade_normal(const Baker *baker, const BakedPoint *point, double *values) {
    Vec3 normal = slope_normal(point->ground.slope);
    values[0] = normal.x / 2 + 0.5;
    values[1] = (baker->green_is_south ? normal.z : -normal.z) / 2 + 0.5;
    values[2] = normal.y / 2 + 0.5;
}

static bool prepare_sky(Baker *baker, Error *error) {
    return field_of_sky(&baker->field, &baker->pose, baker->progress, error);
}

static void shade_sky(const Baker *baker, const BakedPoint *point, double *values) {
    values[0] = field_at(&baker->field, point->at);
}

static void shade_slope(const Baker *baker, const BakedPoint *point, double *values) {
    values[0] = slope_degrees(point->ground.slope, baker->palette->view->exaggeration) / 90;
}

static bool prepare_noise(Baker *baker, Error *error) {
    return mottle_make(&baker->mottle, &baker->palette->terrain->grid, error);
}

static double noise_at(const Baker *baker, Xy at) {
    const Grid *grid = &baker->palette->terrain->grid;
    return mottle_at(&baker->mottle, at.x * grid->cell_x, at.y * grid->cell_z) / 255.0;
}

static bool prepare_colour(Baker *baker, Error *error) {
    if (palette_has_scale(baker->palette))
        return true;
    if (!prepare_noise(baker, error))
        return false;
    return field_of_hollowness(&baker->field, &baker->pose.surface, baker->progress, error);
}

// A scale has no dark grey, so that stands for a void, as it does in views.
static Vec3 colour_at(const Baker *baker, const BakedPoint *point) {
    if (!palette_has_scale(baker->palette))
        return palette_colour(baker->palette, point->ground, field_at(&baker->field, point->at),
                              noise_at(baker, point->at));
    return point->is_void ? colour_from_srgb(77, 77, 77)
                          : palette_colour(baker->palette, point->ground, 0, 0);
}

static void shade_colour(const Baker *baker, const BakedPoint *point, double *values) {
    Vec3 light = colour_at(baker, point);
    values[0] = light_to_srgb(light.x);
    values[1] = light_to_srgb(light.y);
    values[2] = light_to_srgb(light.z);
}

static void shade_splat(const Baker *baker, const BakedPoint *point, double *values) {
    LandPoint land = palette_land_point(baker->palette, point->ground);
    land.noise = noise_at(baker, point->at);
    land_layer_weights(&baker->palette->land, land, values);
}

const BakedMap baked_maps[BAKED_COUNT + 1] = {
    [BAKED_NONE] = {.name = "none"},
    [BAKED_NORMAL] = {.name = "normal",
                      .meaning = "red is east, green north and blue up",
                      .channels = 3,
                      .shade = shade_normal},
    [BAKED_SKY] = {.name = "sky",
                   .meaning = "white sees the whole sky",
                   .channels = 1,
                   .prepare = prepare_sky,
                   .shade = shade_sky},
    [BAKED_SLOPE] = {.name = "slope",
                     .meaning = "black is level, and white 90 degrees",
                     .channels = 1,
                     .shade = shade_slope},
    [BAKED_COLOUR] = {.name = "colour",
                      .meaning = "sRGB, with no light",
                      .channels = 3,
                      .is_colour = true,
                      .prepare = prepare_colour,
                      .shade = shade_colour},
    [BAKED_SPLAT] = {.name = "splat",
                     .meaning = "red is level ground, green steep, blue high, and alpha the shore",
                     .channels = MAX_LAYERS,
                     .prepare = prepare_noise,
                     .shade = shade_splat},
};

Surface baker_surface(const BakedMap *map, const Palette *palette) {
    const View *view = palette->view;
    if (map->is_colour)
        return palette_surface(palette, view->position);
    return surface_at(palette->terrain, view->position, view->exaggeration);
}

bool baker_prepare(Baker *baker, Error *error) {
    if (!baker->map->prepare)
        return true;
    return baker->map->prepare(baker, error);
}

void baker_free(Baker *baker) {
    free(baker->field.values);
    free(baker->mottle.tile);
}

// `height_m` points into rows of `cols` heights, and not at their border.
static void bake_pixel(const Baker *baker, const double *height_m, int cols, Xy at, uint16_t *out) {
    BakedPoint point = {
        .ground.height_m = baker->palette->terrain->floor_m, .is_void = isnan(*height_m), .at = at};
    if (!point.is_void)
        point.ground = (Ground){*height_m, slope_among(height_m, cols, &baker->pose.grid)};
    double values[MAX_LAYERS];
    baker->map->shade(baker, &point, values);
    bool is_marked = baker->marks_voids && point.is_void;
    double least = baker->marks_voids ? 1 : 0;
    for (int i = 0; i < baker->map->channels; i++)
        out[i] = is_marked ? 0 : (uint16_t)clamp(values[i] * UINT16_MAX + 0.5, least, UINT16_MAX);
}

static bool fill_baked(void *context, Region region, void *pixels, Error *error) {
    Baker *baker = context;
    Region around = region_grown(region, 1);
    double *heights_m = pose_grid_read(&baker->pose, around, baker->progress, error);
    if (!heights_m)
        return false;
    uint16_t *out = pixels;
    size_t voids = 0;
    for (int row = region.row; row < region.row + region.rows; row++)
        for (int col = region.col; col < region.col + region.cols; col++) {
            const double *height_m = heights_m + region_index(around, col, row);
            bake_pixel(baker, height_m, around.cols, pose_grid_point(&baker->pose, col, row), out);
            voids += isnan(*height_m) != 0;
            out += baker->map->channels;
        }
    free(heights_m);
    baker->voids += voids;
    if (voids < region_samples(region))
        baker->has_ground = true;
    return true;
}

PixelSource baker_pixels(Baker *baker) {
    return (PixelSource){.pixel_size = (size_t)baker->map->channels * sizeof(uint16_t),
                         .fill = fill_baked,
                         .context = baker};
}
