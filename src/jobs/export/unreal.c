// Unreal's Landscape: centimetres, X east, Y south, Z up. A side is whole components, of one or two
// sections of so many quads, and the importer pads any other size. The rules are those of
// "Landscape Technical Guide", LandscapeEditorObject.h and LandscapeDataAccess.h.
#include "jobs/export/engines.h"

#include "base/memory.h"

typedef struct {
    int quads, sections; // along a section, and along a component
} Component;

// Each serves until a side would have more of them than Epic advises; the last, to the limit.
static const Component COMPONENTS[] = {{63, 1}, {63, 2}, {127, 2}, {255, 2}};
static const Component *const LARGEST = COMPONENTS + COUNT_OF(COMPONENTS) - 1;
enum { ADVISED_COMPONENTS = 32, MOST_COMPONENTS = 256 };

// A level is 1/128 of the Z scale, and this one lies at the location.
enum { LEVELS_PER_SCALE = 128, MIDDLE_LEVEL = 32768 };

static int cells_of(Component component) {
    return component.quads * component.sections;
}

// For so many cells along the longer side. One too many still counts, so that 2049, 4097 and 8193
// get the sizes that Epic advises.
static const Component *component_for(double cells) {
    const Component *component = COMPONENTS;
    while (component < LARGEST && round(cells / cells_of(*component)) > ADVISED_COMPONENTS + 1)
        component++;
    return component;
}

Size unreal_fit(Xy cells, double aspect) {
    (void)aspect;
    const Component *component = component_for(fmax(cells.x, cells.y));
    int side = cells_of(*component);
    int most = component < LARGEST ? ADVISED_COMPONENTS : MOST_COMPONENTS;
    return (Size){side * (int)clamp(round(cells.x / side), 1, most) + 1,
                  side * (int)clamp(round(cells.y / side), 1, most) + 1};
}

// Of a grid that fits. Its sections go in twos if they can, which draws faster.
static Component component_of(const Grid *grid) {
    Component component = *component_for(max_int(grid->cols, grid->rows) - 1);
    int pair = 2 * component.quads;
    if ((grid->cols - 1) % pair == 0 && (grid->rows - 1) % pair == 0)
        component.sections = 2;
    return component;
}

void unreal_describe(const Delivery *delivery, ImportSteps *steps) {
    const Grid *grid = &delivery->grid;
    HeightRange range = delivery->result->raster.range;
    Component component = component_of(grid);
    Xy size = {100 * delivery->size_m.x, 100 * delivery->size_m.y};
    Xy corner = {100 * delivery->corner_m.x, 100 * delivery->corner_m.y};
    Vec3 scale = {100 * grid->cell_x, 100 * grid->cell_z,
                  100 * (range.high_m - range.low_m) * LEVELS_PER_SCALE / UINT16_MAX};
    double z = 100 * range.low_m + scale.z * MIDDLE_LEVEL / LEVELS_PER_SCALE;

    steps_add(steps, "In Unreal", "Landscape mode > Manage > New > Import from File");
    steps_add(steps, "  Flip Y Axis", "off");
    steps_add(steps, "  Location", "%.9g, %.9g, %.9g", corner.x + size.x / 2, corner.y + size.y / 2,
              z);
    steps_add(steps, "  Scale", "%.9g, %.9g, %.9g", scale.x, scale.x, scale.z);
    steps_add(steps, "  Section Size", "%dx%d Quads", component.quads, component.quads);
    steps_add(steps, "  Sections Per Component", "%dx%d", component.sections, component.sections);
    steps_add(steps, "  Number of Components", "%d x %d", (grid->cols - 1) / cells_of(component),
              (grid->rows - 1) / cells_of(component));
    if (fabs(scale.y / scale.x - 1) > 1e-6) // the dialog keeps them equal
        steps_add(steps, "Then in its Details", "Scale Y %.9g, and Location Y %.9g", scale.y,
                  corner.y);
    if (!delivery->has_neighbours)
        return;
    steps_add(steps, "Tiles",
              "import each alone, and decline the tiled import, which would repeat their borders");
    steps_add(steps, "",
              "those are for x0_y0; add %.9g to Location X for each x, and %.9g to Y for each y",
              size.x, size.y);
}
