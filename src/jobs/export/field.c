#include "jobs/export/field.h"

#include "base/memory.h"
#include "platform/system.h"
#include "platform/threads.h"
#include "render/light/layer.h"
#include "render/light/occlusion.h"
#include "render/light/skyline.h"
#include "scene/mode.h"
#include "terrain/regions.h"

enum { STRIP_ROWS = 128 };

typedef struct {
    const PoseGrid *pose;
    Blocks strips;
    float *heights; // above the floor
    Progress *progress;
} FieldReading;

static bool read_strip(void *context, int index, Error *error) {
    const FieldReading *reading = context;
    Region strip = blocks_at(&reading->strips, index);
    double *heights_m = pose_grid_read(reading->pose, strip, reading->progress, error);
    if (!heights_m)
        return false;
    float *out = reading->heights + index_of(0, strip.row, strip.cols);
    for (size_t i = 0; i < region_samples(strip); i++)
        out[i] = (float)(heights_m[i] - reading->pose->surface.terrain->floor_m);
    free(heights_m);
    return true;
}

// Gives the field its grid and room for its values, and returns the heights there, for free().
static float *begin_field(Field *field, Surface surface, Grid wanted, int most_cells,
                          Progress *progress, Error *error) {
    Grid shape = grid_shrunk_to(most_cells + 1, wanted.cols, wanted.rows);
    field->pose = pose_grid_between_corners(surface, shape.cols, shape.rows);
    field->values = allocate_large(grid_samples(&shape), sizeof(float), error);
    if (!field->values)
        return NULL;
    FieldReading reading = {.pose = &field->pose,
                            .strips = {grid_region(&shape), shape.cols, STRIP_ROWS},
                            .heights = allocate_large(grid_samples(&shape), sizeof(float), error),
                            .progress = progress};
    if (reading.heights && parallel_try(blocks_count(&reading.strips), read_strip, &reading, error))
        return reading.heights;
    free(reading.heights);
    return NULL;
}

bool field_of_sky(Field *field, const PoseGrid *pose, Progress *progress, Error *error) {
    progress_begin(progress, "Finding skylines");
    float *heights =
        begin_field(field, pose->surface, pose->grid, SKY_FIELD_CELLS, progress, error);
    if (!heights)
        return false;
    bool ok = skyline_sky_seen(heights, &field->pose.grid, modes[MODE_SKY].sky_azimuths,
                               field->values, progress, error);
    free(heights);
    return ok;
}

static bool measure_hollowness(Field *field, float *heights, Error *error) {
    const Grid *grid = &field->pose.grid;
    if (!light_fill_voids(heights, grid->cols, grid->rows, error))
        return false;
    if (!occlusion_measure(heights, grid, 1, field->values, error))
        return false;
    for (size_t i = 0; i < grid_samples(grid); i++)
        field->values[i] = occlusion_hollowness(field->values[i]) / 255;
    return true;
}

bool field_of_hollowness(Field *field, const Surface *surface, Progress *progress, Error *error) {
    float *heights = begin_field(field, *surface, surface->terrain->grid, HOLLOWNESS_FIELD_CELLS,
                                 progress, error);
    if (!heights)
        return false;
    bool ok = measure_hollowness(field, heights, error);
    free(heights);
    return ok;
}
