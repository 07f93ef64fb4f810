#include "render/quality.h"

#include "render/gl.h"

Quality quality_for(Purpose purpose) {
    bool is_software = gl_is_software();
    Quality quality = {.samples = 4, .light_cells = 4096, .texel_px = 0.8};
    if (purpose == FOR_WINDOW || purpose == FOR_BENCH) {
        quality.samples = is_software || purpose == FOR_BENCH ? 1 : 4;
        quality.is_cheap = is_software;
        quality.light_cells = is_software ? 1024 : 1536;
        quality.texel_px = 1;
        quality.is_progressive = true;
        quality.skyline = purpose == FOR_WINDOW ? SKYLINE_AT_REST : SKYLINE_NEVER;
    }
    if (purpose == FOR_WINDOW || purpose == FOR_SCREENSHOT) {
        quality.most_triangles = is_software ? 400000 : 4000000;
        quality.most_pages = 400;
    }
    if (purpose == FOR_WINDOW)
        quality.most_tiles = is_software ? 500 : 1500;
    quality.light_cells = min_int(quality.light_cells, gl_limit(GL_MAX_TEXTURE_SIZE) - 1);
    return quality;
}
