// Godot has no terrain of its own, so this is for the Terrain3D add-on: metres, X east, Y up, Z
// south. Its cells are square, and it pads a map to whole regions. The rules are those of its
// importer.gd and terrain_3d_data.cpp, and of Godot's image_loader_tinyexr.cpp.
#include "jobs/export/engines.h"

// Samples along a region. The larger is for a map that would need too many of the usual.
enum { USUAL_REGION = 256, LARGE_REGION = 1024 };

// From the origin to the edge of the world.
enum { MOST_REGIONS = 16 };

static int region_for(double samples) {
    return round(samples / USUAL_REGION) > MOST_REGIONS ? LARGE_REGION : USUAL_REGION;
}

// The longer side is whole regions, and the other keeps the cells square.
Size godot_fit(Xy cells, double aspect) {
    double longer = 1 + (aspect >= 1 ? cells.x : cells.y);
    int region = region_for(longer);
    int along = region * (int)clamp(round(longer / region), 1, MOST_REGIONS);
    int across = 1 + (int)fmax(round((along - 1) / fmax(aspect, 1 / aspect)), 1);
    return aspect >= 1 ? (Size){along, across} : (Size){across, along};
}

void godot_describe(const Delivery *delivery, ImportSteps *steps) {
    const Grid *grid = &delivery->grid;
    HeightRange range = delivery->result->raster.range;
    steps_add(steps, "In Godot", "open addons/terrain_3d/tools/importer.tscn, and select Importer");
    steps_add(steps, "  Region Size", "%d", region_for(max_int(grid->cols, grid->rows)));
    steps_add(steps, "  Vertex Spacing", "%.9g",
              grid->cols >= grid->rows ? grid->cell_x : grid->cell_z);
    steps_add(steps, "  Import Position", "0, 0");
    steps_add(steps, "  Import Scale", "1");
    steps_add(steps, "  Height Offset", "0");
    if (delivery->result->kind == EXPORT_LEVELS) {
        steps_add(steps, "  R16 Range", "%.9g, %.9g", range.low_m, range.high_m);
        steps_add(steps, "  R16 Size", "%d, %d", grid->cols, grid->rows);
    }
    if (delivery->has_neighbours)
        steps_add(steps, "Tiles",
                  "each is for a scene of its own, as the importer would repeat their borders; for "
                  "one terrain, export one file");
}
