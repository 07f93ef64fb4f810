#include "jobs/export/pictures.h"

#include "base/memory.h"
#include "mesh/normal_map.h"

// Unless a size is given, a baked picture has a texel for each cell, up to so many a side.
enum { MOST_TEXELS = 4096 };

bool pictures_have_drape(const Export *export) {
    return export->project->materials.drapes.count > 0 && !palette_has_scale(&export->palette);
}

// The pixels between those nearest to a region's corners.
static Region part_of_drape(const Picture *drape, const Grid *grid, Region region) {
    Affine to_drape = grid_from_resized(&(Grid){.cols = drape->cols, .rows = drape->rows},
                                        grid->cols, grid->rows);
    Xy first = affine_apply(&to_drape, (Xy){region.col, region.row});
    Xy last =
        affine_apply(&to_drape, (Xy){region.col + region.cols - 1, region.row + region.rows - 1});
    return (Region){.col = (int)lround(first.x),
                    .row = (int)lround(first.y),
                    .cols = (int)(lround(last.x) - lround(first.x)) + 1,
                    .rows = (int)(lround(last.y) - lround(first.y)) + 1};
}

bool pictures_take_drape(const Export *export, Region region, Mesh *mesh, Error *error) {
    static const uint8_t grey[3] = {128, 128, 128};
    const Terrain *terrain = &export->project->terrain;
    const Drapes *drapes = &export->project->materials.drapes;
    int map = view_nearest_map(export->palette.view, terrain->map_count);
    const Picture *drape = &drapes->pictures[drapes_index(drapes, map)];
    Region part = part_of_drape(drape, &terrain->grid, region);
    mesh->texture = (Picture){.cols = part.cols, .rows = part.rows, .channels = 3, .white = 255};
    if (!picture_allocate(&mesh->texture, error))
        return false;
    uint8_t *rgb = mesh->texture.samples;
    for (int row = part.row; row < part.row + part.rows; row++)
        for (int col = part.col; col < part.col + part.cols; col++, rgb += 3) {
            const uint8_t *rgba =
                (const uint8_t *)drape->samples + 4 * index_of(col, row, drape->cols);
            memcpy(rgb, rgba[3] > 0 ? rgba : grey, 3);
        }
    return true;
}

static bool prepare(Baker *baker, BakedMapId id, const Export *export, Error *error) {
    baker->map = &baked_maps[id];
    baker->palette = &export->palette;
    baker->pose.surface = baker_surface(baker->map, baker->palette);
    baker->progress = &export->log->progress;
    return baker_prepare(baker, error);
}

bool model_bakers_prepare(ModelBakers *bakers, const Export *export, Error *error) {
    if (!export->options->settings.bakes)
        return true;
    if (!prepare(&bakers->normals, BAKED_NORMAL, export, error))
        return false;
    if (pictures_have_drape(export))
        return true;
    return prepare(&bakers->colours, BAKED_COLOUR, export, error);
}

void model_bakers_free(ModelBakers *bakers) {
    baker_free(&bakers->colours);
    baker_free(&bakers->normals);
}

static Size size_for(const Export *export, Region region) {
    Size given = export->options->settings.size, tiles = export->result->tiles;
    if (given.width > 0)
        return (Size){divide_up(given.width, tiles.width), divide_up(given.height, tiles.height)};
    Grid shape = grid_shrunk_to(MOST_TEXELS, region.cols - 1, region.rows - 1);
    return (Size){shape.cols, shape.rows};
}

// Fills a picture of 16 bits or of 8, from its top.
typedef struct {
    Picture *picture;
    size_t next;
} PictureFilling;

static bool add_rows(void *context, const void *pixels, int rows, Error *error) {
    (void)error;
    PictureFilling *filling = context;
    Picture *picture = filling->picture;
    const uint16_t *levels = pixels;
    for (size_t i = 0; i < 3 * area_of(picture->cols, rows); i++)
        picture_set_sample(picture, filling->next++,
                           (levels[i] * picture->white + UINT16_MAX / 2) / UINT16_MAX);
    return true;
}

static bool bake_picture(Baker *baker, const Export *export, Region region, unsigned white,
                         Picture *picture, Error *error) {
    Size size = size_for(export, region);
    export->result->mesh.picture = size;
    *picture = (Picture){.cols = size.width, .rows = size.height, .channels = 3, .white = white};
    if (!picture_allocate(picture, error))
        return false;
    baker->pose = pose_grid_of_texels(baker->pose.surface, region, size.width, size.height);
    BandSink sink = {.take = add_rows, .context = &(PictureFilling){.picture = picture}};
    progress_begin(baker->progress, "Baking");
    return bands_write(baker_pixels(baker), whole_picture(size), sink, baker->progress, error);
}

bool pictures_bake_colours(ModelBakers *bakers, const Export *export, Region region, Mesh *mesh,
                           Error *error) {
    if (!bakers->colours.map)
        return true;
    return bake_picture(&bakers->colours, export, region, UINT8_MAX, &mesh->texture, error);
}

bool pictures_bake_normals(ModelBakers *bakers, const Export *export, Region region, Mesh *mesh,
                           Error *error) {
    if (!bakers->normals.map)
        return true;
    Picture normals = {0};
    bool ok = bake_picture(&bakers->normals, export, region, UINT16_MAX, &normals, error);
    if (ok)
        ok = normal_map_make(mesh, &normals, error);
    picture_free(&normals);
    return ok;
}
