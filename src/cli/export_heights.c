// terramorph export, for heightmaps.
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/export.h"
#include "io/geotiff.h"

typedef struct {
    double black_m, white_m;
} Levels;

static Surface posed(Export *job) {
    if (job->options->view.view.exaggeration != 1)
        notices_add(&job->notices, "%s: holds true heights; --exaggerate is for views and meshes",
                    job->options->output);
    return surface_at(&job->terrain, view_still_position(&job->options->view), 1);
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

static void summarise_grid(Export *job) {
    const Grid *grid = &job->terrain.grid;
    text_append(job->summary, sizeof job->summary, "Size       %d x %d\nCell       %.9g x %.9g m\n",
                grid->cols, grid->rows, grid->cell_x, grid->cell_z);
}

// Leaves the last line open for more options.
static void summarise_levels(Export *job, Levels levels) {
    const Grid *grid = &job->terrain.grid;
    double span_m = levels.white_m - levels.black_m;
    summarise_grid(job);
    text_append(job->summary, sizeof job->summary,
                "Heights    %.9g m at black to %.9g m at white, a range of %.9g m\n"
                "Read back  --height %.12g --offset %.12g --cell %.12g,%.12g",
                levels.black_m, levels.white_m, span_m, span_m, levels.black_m, grid->cell_x,
                grid->cell_z);
}

static bool quantise(Export *job, Picture *picture, Error *error) {
    const Terrain *terrain = &job->terrain;
    Surface surface = posed(job);
    Levels levels = choose_levels(terrain);
    *picture = (Picture){terrain->grid.cols, terrain->grid.rows, 1, UINT16_MAX,
                         allocate(grid_samples(&terrain->grid), sizeof(uint16_t), error)};
    uint16_t *out = picture->samples;
    for (int row = 0; out && row < picture->rows; row++)
        for (int col = 0; col < picture->cols; col++) {
            double height_m = terrain_is_void(terrain, col, row)
                                  ? terrain->floor_m
                                  : surface_sample_height(&surface, col, row);
            *out++ =
                (uint16_t)(clamp((height_m - levels.black_m) / (levels.white_m - levels.black_m), 0,
                                 1) *
                               UINT16_MAX +
                           0.5);
        }
    if (terrain->void_count)
        notices_add(&job->notices,
                    "%s: cannot hold voids, so %zu are set to the floor; a .tif keeps them",
                    job->options->output, terrain->void_count);
    summarise_levels(job, levels);
    return out != NULL;
}

bool export_png(Export *job, Error *error) {
    Picture picture;
    bool ok = quantise(job, &picture, error) && png_write(job->file, &picture, error);
    text_append(job->summary, sizeof job->summary, "\n");
    picture_free(&picture);
    return ok || fail_in(error, job->options->output);
}

// The user named only the .r16, so another file that happens to have the sidecar's name is spared.
static bool check_sidecar(const char *path, Error *error) {
    char text[512] = "";
    FILE *file = file_stamp(path).size > 0 ? fopen(path, "rb") : NULL;
    if (!file)
        return true;
    bool is_sidecar = fread(text, 1, sizeof text - 1, file) > 0 && strstr(text, "\"bbp\"");
    fclose(file);
    return is_sidecar ||
           fail(error,
                "%s: is in the way of the sidecar; move it, or choose another name for the output",
                path);
}

static bool write_sidecar(Export *job, Error *error) {
    char *path = path_with_extension(job->options->output, ".json");
    if (!path)
        return fail_memory(error);
    FILE *file = check_sidecar(path, error) ? outputs_open(&job->outputs, path, error) : NULL;
    if (file)
        fprintf(file, "{\n  \"width\": %d,\n  \"height\": %d,\n  \"bbp\": 16\n}\n",
                job->terrain.grid.cols, job->terrain.grid.rows);
    free(path);
    return file != NULL;
}

bool export_r16(Export *job, Error *error) {
    Picture picture;
    if (!quantise(job, &picture, error))
        return fail_in(error, job->options->output);
    size_t count = area_of(picture.cols, picture.rows);
    uint16_t *samples = picture.samples;
    for (size_t i = 0; i < count; i++)
        memcpy(&samples[i], (uint8_t[]){(uint8_t)samples[i], (uint8_t)(samples[i] >> 8)}, 2);
    fwrite(samples, 2, count, job->file);
    text_append(job->summary, sizeof job->summary, " --raw %dx%d:u16\n", picture.cols,
                picture.rows);
    picture_free(&picture);
    return write_sidecar(job, error);
}

static void fill_heights(const void *context, int row, float *values) {
    const Surface *surface = context;
    for (int col = 0; col < surface->terrain->grid.cols; col++)
        values[col] = terrain_is_void(surface->terrain, col, row)
                          ? NAN
                          : (float)surface_sample_height(surface, col, row);
}

bool export_tif(Export *job, Error *error) {
    const Grid *grid = &job->terrain.grid;
    Surface surface = posed(job);
    double low_m, high_m;
    surface_range(&surface, &low_m, &high_m);
    summarise_grid(job);
    text_append(job->summary, sizeof job->summary,
                "Heights    %.7g m to %.7g m\nRead back  --units m --cell %.12g,%.12g\n", low_m,
                high_m, grid->cell_x, grid->cell_z);
    RowSource rows = {grid->cols, grid->rows, fill_heights, &surface};
    return geotiff_write(outputs_draft_path(&job->outputs), &rows, &job->terrain.georef, error) ||
           fail_in(error, job->options->output);
}
