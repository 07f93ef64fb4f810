#include "render/quality.h"

#include "render/gl.h"

// The most cells a side of a light map that a window keeps beside its live one.
enum { RESTING_LIGHT_CELLS = 2048 };

// A page has no workers, so a skyline holds it up. That must not happen in each pause of a drag.
static const double PAGE_REST_S = 0.4;

Quality quality_for(Purpose purpose) {
    bool is_software = gl_driver()->is_software;
    Quality quality = {.samples = 4, .light_cells = 4096, .texel_px = 0.8};
    if (purpose == FOR_WINDOW || purpose == FOR_BENCH) {
        quality.samples = is_software || purpose == FOR_BENCH ? 1 : 4;
        quality.is_cheap = is_software;
        quality.light_cells = is_software ? 1024 : 1536;
        quality.lights_on_gpu = !is_software && gl_driver()->draws_floats;
        quality.texel_px = 1;
        quality.is_progressive = true;
        quality.skyline = purpose == FOR_WINDOW ? SKYLINE_AT_REST : SKYLINE_NEVER;
        quality.rest_s = gl_driver()->is_webgl ? PAGE_REST_S : 0;
    }
    if (purpose == FOR_WINDOW || purpose == FOR_SCREENSHOT) {
        quality.most_triangles = is_software ? 400000 : 4000000;
        quality.most_pages = 400;
    }
    if (purpose == FOR_WINDOW)
        quality.most_tiles = is_software ? 500 : 1500;
    quality.light_cells = min_int(quality.light_cells, gl_driver()->most_texels - 1);
    quality.sky_cells = quality.light_cells;
    return quality;
}

Quality quality_refined(const Quality *live, const Grid *grid) {
    Quality quality = quality_for(FOR_STILL);
    quality.is_refined = true;
    quality.is_progressive = true;
    quality.most_tiles = live->most_tiles;
    quality.skyline = live->skyline;
    quality.rest_s = live->rest_s;
    quality.sky_cells = live->sky_cells;
    if (max_int(grid->cols, grid->rows) - 1 > RESTING_LIGHT_CELLS)
        quality.light_cells = min_int(quality.light_cells, RESTING_LIGHT_CELLS);
    return quality;
}
