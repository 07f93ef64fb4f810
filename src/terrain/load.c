#include "terrain/load.h"

#include "base/embedded.h"
#include "base/memory.h"
#include "base/text.h"
#include "io/picture.h"

static bool decode(Bytes bytes, Picture *picture, MapFacts *facts, Error *error) {
    const PictureFormat *format = picture_format(bytes);
    if (!format)
        return fail(error, "not a BMP or PNG");
    facts->format = format->name;
    if (!format->read_header(bytes, picture, error))
        return false;
    if (min_int(picture->cols, picture->rows) < 2 || max_int(picture->cols, picture->rows) > 16384)
        return fail(error, "the limit is 2 to 16,384 samples a side");
    return format->decode(bytes, picture, error);
}

static bool read_picture(const char *path, Picture *picture, MapFacts *facts, Error *error) {
    File file;
    uint8_t *data = file_open(&file, path, error) ? file_read_all(&file, error) : NULL;
    bool ok = data && decode((Bytes){data, file.size}, picture, facts, error);
    free(data);
    file_close(&file);
    return ok;
}

static double luma(const Picture *picture, size_t pixel) {
    static const double weights[] = {0.299, 0.587, 0.114};
    double sum = 0;
    for (size_t c = 0; c < 3; c++) {
        size_t at = pixel * (size_t)picture->channels + (picture->channels > 2 ? c : 0);
        sum += weights[c] * (picture->white > 255 ? ((uint16_t *)picture->samples)[at]
                                                  : ((uint8_t *)picture->samples)[at]);
    }
    return sum / picture->white;
}

static bool add_map(Terrain *terrain, int i, const Picture *picture, const LoadOptions *options,
                    Error *error) {
    Grid *grid = &terrain->grid;
    const double *cell = options->cell_m;
    if (i == 0)
        *grid = (Grid){picture->cols, picture->rows, cell[0] ? cell[0] : 1, cell[1] ? cell[1] : 1};
    if (picture->cols != grid->cols || picture->rows != grid->rows)
        return fail(error, "its size differs from the first map's");
    const PerMap *given = &options->height_m;
    double height =
        given->count ? given->values[i % given->count] : 0.15 * grid_longer_side_m(grid);
    float *heights = terrain->heights[i] = allocate(grid_samples(grid), sizeof(float), error);
    if (!heights)
        return false;
    MapFacts *facts = &terrain->facts[i];
    facts->cols = grid->cols;
    facts->rows = grid->rows;
    facts->sample_type = picture->white > 255 ? "uint16" : "uint8";
    facts->min_m = height;
    for (size_t at = 0; at < grid_samples(grid); at++) {
        heights[at] = (float)(height * luma(picture, at));
        facts->min_m = fmin(facts->min_m, heights[at]);
        facts->max_m = fmax(facts->max_m, heights[at]);
    }
    terrain->top_m = fmax(terrain->top_m, facts->max_m);
    return true;
}

bool terrain_load(Terrain *terrain, const Paths *paths, const LoadOptions *options,
                  Notices *notices, Error *error) {
    static const char *const demo[] = {"Heightmap01.bmp", "Heightmap02.bmp"};
    (void)notices;
    *terrain = (Terrain){.map_count = paths->count ? paths->count : 2};
    bool ok = paths_add_all(&terrain->files, paths, error);
    for (int i = 0; ok && i < terrain->map_count; i++) {
        const char *path = paths->count ? paths->items[i] : demo[i];
        Picture picture = {0};
        MapFacts *facts = &terrain->facts[i];
        facts->path = text_copy(path);
        ok = paths->count ? read_picture(path, &picture, facts, error)
                          : decode(embedded_file(path), &picture, facts, error);
        ok = (ok && add_map(terrain, i, &picture, options, error)) || fail_in(error, path);
        picture_free(&picture);
    }
    if (!ok)
        terrain_free(terrain);
    return ok;
}
