// terramorph export, for heightmaps.

#include "base/memory.h"
#include "base/paths.h"
#include "base/text.h"
#include "cli/export.h"
#include "formats/geotiff.h"
#include "formats/r16.h"
#include "terrain/whole.h"

typedef struct {
    double black_m, white_m;
} Levels;

static Surface posed(Export *job) {
    if (job->options->view.view.exaggeration != 1)
        notices_add(&job->notices, "%s: holds true heights; --exaggerate is for views and meshes",
                    job->options->output);
    return surface_at(&job->project->terrain, view_still_position(&job->options->view), 1);
}

// The same for every pose, so that heightmaps exported at several positions share a scale.
static Levels choose_levels(const Terrain *terrain) {
    Levels all = {terrain->lowest_m, terrain->top_m}, own = {INFINITY, -INFINITY};
    bool all_relative = true;
    for (const MapFacts *facts = terrain->facts; facts < terrain->facts + terrain->map_count;
         facts++) {
        own = (Levels){fmin(own.black_m, facts->offset_m),
                       fmax(own.white_m, facts->offset_m + facts->height_m)};
        all_relative &= facts->is_relative;
    }
    double rounding_m = 1e-6 * (own.white_m - own.black_m);
    if (all_relative) // a float map may go a little past black or white
        return (Levels){fmin(own.black_m, all.black_m + rounding_m),
                        fmax(own.white_m, all.white_m - rounding_m)};
    return (Levels){all.black_m, all.white_m - all.black_m >= 1e-6 ? all.white_m : all.black_m + 1};
}

// The terrain's, or with --size another between the same corners.
static Grid output_grid(const Export *job) {
    Grid grid = job->project->terrain.grid;
    Size size = job->options->heightmap_size;
    return size.width ? grid_resized(&grid, size.width, size.height) : grid;
}

// NaN for a void.
static double height_on(const Grid *grid, const Surface *surface, int col, int row) {
    const Terrain *terrain = surface->terrain;
    if (grid->cols == terrain->grid.cols && grid->rows == terrain->grid.rows)
        return terrain_is_void(terrain, col, row) ? NAN : surface_sample_height(surface, col, row);
    Ground ground;
    return surface_ground(surface, grid_x(grid, col), grid_z(grid, row), &ground) ? ground.height_m
                                                                                  : NAN;
}

static void summarise_grid(Export *job, const Grid *grid) {
    text_append(job->summary, sizeof job->summary, "Size       %d x %d\nCell       %.9g x %.9g m\n",
                grid->cols, grid->rows, grid->cell_x, grid->cell_z);
}

// Leaves the last line open for more options.
static void summarise_levels(Export *job, const Grid *grid, Levels levels) {
    double span_m = levels.white_m - levels.black_m;
    summarise_grid(job, grid);
    text_append(job->summary, sizeof job->summary,
                "Heights    %.9g m at black to %.9g m at white, a range of %.9g m\n"
                "Read back  --height %.12g --offset %.12g --cell %.12g,%.12g",
                levels.black_m, levels.white_m, span_m, span_m, levels.black_m, grid->cell_x,
                grid->cell_z);
}

static bool quantise(Export *job, Picture *picture, Error *error) {
    const Terrain *terrain = &job->project->terrain;
    Surface surface = posed(job);
    Levels levels = choose_levels(terrain);
    Grid grid = output_grid(job);
    *picture = (Picture){grid.cols, grid.rows, 1, UINT16_MAX,
                         allocate(grid_samples(&grid), sizeof(uint16_t), error)};
    uint16_t *out = picture->samples;
    size_t voids = 0;
    for (int row = 0; out && row < grid.rows; row++)
        for (int col = 0; col < grid.cols; col++) {
            double height_m = height_on(&grid, &surface, col, row);
            voids += isnan(height_m) != 0;
            double above_m = (isnan(height_m) ? terrain->floor_m : height_m) - levels.black_m;
            *out++ =
                (uint16_t)(clamp(above_m / (levels.white_m - levels.black_m), 0, 1) * UINT16_MAX +
                           0.5);
        }
    if (voids)
        notices_add(&job->notices,
                    "%s: cannot hold voids, so %zu are set to the floor; a .tif keeps them",
                    job->options->output, voids);
    summarise_levels(job, &grid, levels);
    return out != NULL;
}

bool export_png(Export *job, Error *error) {
    Picture picture;
    bool ok = quantise(job, &picture, error) && png_write(job->file, &picture, error);
    text_append(job->summary, sizeof job->summary, "\n");
    picture_free(&picture);
    return ok || fail_in(error, job->options->output);
}

bool export_r16(Export *job, Error *error) {
    Picture picture;
    if (!quantise(job, &picture, error))
        return fail_in(error, job->options->output);
    bool ok =
        r16_write(&job->outputs, job->file, job->options->output, &picture, &job->notices, error);
    text_append(job->summary, sizeof job->summary, " --raw %dx%d:u16\n", picture.cols,
                picture.rows);
    picture_free(&picture);
    return ok;
}

typedef struct {
    Grid grid;
    Surface surface;
} Heights;

static bool fill_heights(void *context, Region region, float *values, Error *error) {
    (void)error;
    int row = region.row;
    const Heights *heights = context;
    for (int col = 0; col < heights->grid.cols; col++)
        values[col] = (float)height_on(&heights->grid, &heights->surface, col, row);
    return true;
}

bool export_tif(Export *job, Error *error) {
    Heights heights = {output_grid(job), posed(job)};
    const Grid *grid = &heights.grid;
    double low_m, high_m;
    surface_range(&heights.surface, &low_m, &high_m);
    summarise_grid(job, grid);
    text_append(job->summary, sizeof job->summary,
                "Heights    %.7g m to %.7g m\nRead back  --units m --cell %.12g,%.12g\n", low_m,
                high_m, grid->cell_x, grid->cell_z);
    Samples rows = {grid->cols, grid->rows, fill_heights, &heights, NULL};
    Georef georef = job->project->terrain.georef;
    Affine to_own = grid_from_resized(&job->project->terrain.grid, grid->cols, grid->rows);
    georef.to_map = affine_compose(&georef.to_map, &to_own);
    return geotiff_write(&job->outputs, job->options->output, &rows, &georef, error);
}
