#include "terrain/materials.h"

#include "base/memory.h"
#include "formats/source_read.h"

enum { MOST_LAYER_SIDE = 8192 };

bool material_files_copy(MaterialFiles *copy, const MaterialFiles *files, Error *error) {
    *copy = (MaterialFiles){0};
    return paths_add_all(&copy->textures, &files->textures, error) &&
           paths_add_all(&copy->layers, &files->layers, error) &&
           paths_add_all(&copy->splat, &files->splat, error) &&
           paths_add_all(&copy->ramp, &files->ramp, error);
}

void material_files_free(MaterialFiles *files) {
    paths_free(&files->textures);
    paths_free(&files->layers);
    paths_free(&files->splat);
    paths_free(&files->ramp);
}

bool material_files_list(const MaterialFiles *files, Paths *list, Error *error) {
    return paths_add_all(list, &files->textures, error) &&
           paths_add_all(list, &files->layers, error) &&
           paths_add_all(list, &files->splat, error) && paths_add_all(list, &files->ramp, error);
}

// `values` has room for a row. A grey source gives the same in every channel.
static bool read_layer_rows(Source *source, float *values, Picture *layer, float *lightest,
                            Error *error) {
    float per_level = (float)(255 / (source->white - source->black));
    for (int row = 0; row < layer->rows; row++)
        for (int channel = 0; channel < 3; channel++) {
            ReadOptions reading = {.colour_code = (ColourCode)(COLOUR_RED + channel),
                                   .nodata = NAN};
            Region line = {.row = row, .cols = layer->cols, .rows = 1};
            if (!source_read(source, line, &reading, values, error))
                return false;
            uint8_t *out = (uint8_t *)layer->samples + 4 * index_of(0, row, layer->cols);
            for (int col = 0; col < layer->cols; col++, out += 4) {
                float level = (values[col] - (float)source->black) * per_level;
                out[channel] = (uint8_t)clamp_float(level + 0.5F, 0, 255);
                out[3] = 255;
                *lightest = fmaxf(*lightest, values[col]);
            }
        }
    return true;
}

// Whether or not it succeeds, close the source.
static bool read_layer(Source *source, const char *path, Picture *layer, Log *log, Error *error) {
    if (!source_open(source, path, &(SourceOptions){.alpha_is_data = true}, error))
        return false;
    if (source->use_palette)
        source->use_palette(source);
    if (max_int(source->cols, source->rows) > MOST_LAYER_SIDE)
        return fail(error, "is %d x %d, and a layer may have %d pixels a side; make it smaller",
                    source->cols, source->rows, MOST_LAYER_SIDE);
    *layer = (Picture){.cols = source->cols, .rows = source->rows, .channels = 4, .white = 255};
    if (!picture_allocate(layer, error))
        return false;
    float *values = allocate((size_t)layer->cols, sizeof *values, error);
    float lightest = 0;
    bool ok = values && read_layer_rows(source, values, layer, &lightest, error);
    free(values);
    if (ok)
        notice_misfit_depth(source, path, lightest, &log->notices);
    return ok;
}

static bool add_layer(Materials *materials, const char *path, Log *log, Error *error) {
    Source source;
    bool ok = read_layer(&source, path, &materials->layers[materials->layer_count++], log, error);
    if (ok)
        ok = paths_add_all(&materials->files, &source.files, error);
    source_close(&source);
    if (!ok)
        return fail_in(error, path);
    return true;
}

static bool load_ramp(Ramp *ramp, const char *path, Error *error) {
    File file = {0};
    bool ok = file_open(&file, path, error);
    if (ok)
        ok = ramp_read(ramp, &file, error);
    file_close(&file);
    if (!ok)
        return fail_in(error, path);
    return true;
}

bool materials_load(Materials *materials, const Terrain *terrain, const MaterialFiles *files,
                    Log *log, Error *error) {
    *materials = (Materials){0};
    if (files->ramp.count > 0 && !load_ramp(&materials->ramp, files->ramp.items[0], error))
        return false;
    for (int i = 0; i < min_int(files->layers.count, MAX_LAYERS); i++)
        if (!add_layer(materials, files->layers.items[i], log, error))
            return false;
    if (files->splat.count > 0 && !splat_load(&materials->splat, terrain, files->splat.items[0],
                                              &materials->files, log, error))
        return false;
    if (!drapes_load(&materials->drapes, terrain, &files->textures, log, error))
        return false;
    if (!paths_add_all(&materials->files, &materials->drapes.files, error))
        return false;
    return material_files_list(files, &materials->files, error);
}

void materials_free(Materials *materials) {
    drapes_free(&materials->drapes);
    for (int i = 0; i < materials->layer_count; i++)
        picture_free(&materials->layers[i]);
    picture_free(&materials->splat);
    ramp_free(&materials->ramp);
    paths_free(&materials->files);
    *materials = (Materials){0};
}
