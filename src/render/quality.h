// How hard the renderer tries. What the user chose to see is scene/view.h's.
#pragma once

#include "terrain/grid.h"

// When sky light comes from the true skyline, and not from an estimate.
typedef enum { SKYLINE_ALWAYS, SKYLINE_AT_REST, SKYLINE_NEVER } Skyline;

typedef struct {
    int samples;        // a pixel, unless the view says
    bool is_cheap;      // for a software renderer: plainer filtering, a coarser sky, and shortcuts
    int light_cells;    // the most cells a side on which shadows are worked out
    int sky_cells;      // and skylines
    bool lights_on_gpu; // shadows are worked out there
    size_t most_triangles; // past this the detail gives way; 0 for no limit
    size_t most_pages;     // of the quadtree, each of which holds two tiles; past this, likewise
    double texel_px;       // the most pixels that a texel of the tiles may span
    size_t most_tiles;     // on the GPU for one frame; past this, texels grow; 0 for no limit
    bool is_progressive;   // draw coarser rather than wait for tiles that are on their way
    bool is_refined;       // it is a band of a window's picture at rest, drawn between live frames
    Skyline skyline;
    double rest_s; // for which a pose must have stood, before its skyline is sought
} Quality;

typedef enum {
    FOR_STILL,      // `render`: the best, however long it takes
    FOR_SCREENSHOT, // the same, within the window's limit on triangles
    FOR_WINDOW,     // frames that must keep up
    FOR_BENCH,      // the window's while it morphs, but it never trades detail for speed
} Purpose;

// It depends on the driver, so a context must be current.
Quality quality_for(Purpose purpose);

// A still's, as far as a window can afford it beside its own.
Quality quality_refined(const Quality *live, const Grid *grid);
