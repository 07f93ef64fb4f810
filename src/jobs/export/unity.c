// Unity's Terrain: metres, X east, Y up, Z north, placed by its south-west corner. Its heights are
// a square, though its ground need not be. The rules are those of TerrainWizards.cs and
// TerrainInspector.cs in UnityCsReference.
#include "jobs/export/engines.h"

enum { FEWEST_CELLS = 32, MOST_CELLS = 4096 };

// The level that would be the terrain's full height.
enum { FULL_LEVEL = 65536 };

Size unity_fit(Xy cells, double aspect) {
    (void)aspect;
    int side = FEWEST_CELLS;
    while (side < MOST_CELLS && fmax(cells.x, cells.y) >= 1.5 * side)
        side *= 2;
    return (Size){side + 1, side + 1};
}

void unity_describe(const Delivery *delivery, ImportSteps *steps) {
    HeightRange range = delivery->result->raster.range;
    Xy size_m = delivery->size_m, corner_m = delivery->corner_m;
    steps_add(steps, "In Unity", "Terrain Settings > Import Raw");
    steps_add(steps, "  Depth", "Bit 16");
    steps_add(steps, "  Resolution", "%d", delivery->grid.cols);
    steps_add(steps, "  Byte Order", "Windows");
    steps_add(steps, "  Flip Vertically", "off");
    steps_add(steps, "  Terrain Size", "%.9g, %.9g, %.9g", size_m.x,
              (range.high_m - range.low_m) * FULL_LEVEL / UINT16_MAX, size_m.y);
    steps_add(steps, "Then in its Transform", "Position %.9g, %.9g, %.9g", corner_m.x, range.low_m,
              0 - corner_m.y - size_m.y);
    if (delivery->has_neighbours)
        steps_add(steps, "Tiles",
                  "that is for x0_y0; add %.9g to X for each x, and take %.9g from Z for each y",
                  size_m.x, size_m.y);
}
