#include "render/tile_pair.h"

#include "base/memory.h"
#include "pyramid/tile_change.h"

// The mipmaps lie one after another.
static GLuint upload_mipmaps(TextureFormat format, size_t texel_bytes, Region texels,
                             const void *mipmaps) {
    GLuint texture =
        texture_create(format, texels.cols, texels.rows, GL_LINEAR_MIPMAP_LINEAR, NULL);
    texture_sharpen();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, SLOPE_MIPMAPS - 1);
    for (int mipmap = 0; mipmap < SLOPE_MIPMAPS; mipmap++) {
        int cols = texels.cols >> mipmap, rows = texels.rows >> mipmap;
        glTexImage2D(GL_TEXTURE_2D, mipmap, format.internal, cols, rows, 0, format.layout,
                     format.type, mipmaps);
        mipmaps = (const uint8_t *)mipmaps + texel_bytes * area_of(cols, rows);
    }
    return texture;
}

static size_t count_with_mipmaps(Region texels) {
    size_t count = 0;
    for (int mipmap = 0; mipmap < SLOPE_MIPMAPS; mipmap++)
        count += area_of(texels.cols >> mipmap, texels.rows >> mipmap);
    return count;
}

static bool upload_slopes(TilePair *pair, const Tile *const tiles[2], Error *error) {
    size_t count = count_with_mipmaps(pair->texels);
    SlopeTexel *both = allocate(count, 2 * sizeof *both, error);
    if (!both)
        return false;
    const SlopeTexel *first = tiles[0]->slopes[0], *second = tiles[1]->slopes[0];
    for (size_t i = 0; i < count; i++) {
        both[2 * i] = first[i];
        both[2 * i + 1] = second[i];
    }
    pair->slopes = upload_mipmaps(FORMAT_RGBA16F, 2 * sizeof *both, pair->texels, both);
    free(both);
    return true;
}

bool tile_pair_upload(TilePair *pair, MapPair maps, TileId id, const Tile *const tiles[2],
                      Error *error) {
    *pair = (TilePair){.maps = maps, .id = id, .texels = tiles[0]->texels};
    int cols = pair->texels.cols, rows = pair->texels.rows;
    // Where floats cannot be filtered, a texture that asks for it reads as 0 even in texelFetch.
    GLint filter = gl_driver()->filters_floats ? GL_LINEAR : GL_NEAREST;
    for (int i = 0; i <= tile_pair_side(pair, maps.after); i++) {
        pair->heights[i] = texture_create(FORMAT_R32F, cols, rows, filter, tiles[i]->heights);
        if (tiles[i]->voids)
            pair->voids[i] = texture_create(FORMAT_R8UI, cols, rows, GL_NEAREST, tiles[i]->voids);
    }
    if (upload_slopes(pair, tiles, error) && gl_check(error))
        return true;
    tile_pair_free(pair);
    return false;
}

// Those of either tile. The texture stays 0 if there are none.
static bool upload_joint_voids(GLuint *texture, const Tile *const tiles[2], Error *error) {
    if (!tiles[0]->voids && !tiles[1]->voids)
        return true;
    Region texels = tiles[0]->texels;
    size_t count = area_of(texels.cols, texels.rows);
    uint8_t *voids = allocate(count, 1, error);
    if (!voids)
        return false;
    for (int i = 0; i < 2; i++)
        for (size_t texel = 0; tiles[i]->voids && texel < count; texel++)
            voids[texel] |= tiles[i]->voids[texel];
    *texture = texture_create(FORMAT_R8UI, texels.cols, texels.rows, GL_NEAREST, voids);
    free(voids);
    return true;
}

static void free_change(TileChange *change) {
    texture_free(&change->metres);
    texture_free(&change->voids);
}

bool tile_change_upload(TileChange *change, MapPair maps, const Tile *const tiles[2],
                        Error *error) {
    free_change(change);
    float *mipmaps = tile_change(tiles[0], tiles[1], error);
    if (!mipmaps)
        return false;
    change->maps = maps;
    change->metres =
        upload_mipmaps(format_of_filtered_floats(), sizeof *mipmaps, tiles[0]->texels, mipmaps);
    free(mipmaps);
    if (upload_joint_voids(&change->voids, tiles, error) && gl_check(error))
        return true;
    free_change(change);
    return false;
}

GLuint tile_no_change_create(void) {
    enum { SIDE = 3 * TILE_APRON };
    static const float zeros[2 * SIDE * SIDE];
    return upload_mipmaps(format_of_filtered_floats(), sizeof *zeros,
                          (Region){.cols = SIDE, .rows = SIDE}, zeros);
}

size_t tile_pair_bytes(const TilePair *pair) {
    size_t plain = (pair->change.voids ? 1U : 0) + (pair->earlier.voids ? 1U : 0);
    for (int i = 0; i < 2; i++)
        plain += (pair->heights[i] ? sizeof(float) : 0) + (pair->voids[i] ? 1 : 0);
    size_t changes = (pair->change.metres ? 1U : 0) + (pair->earlier.metres ? 1U : 0);
    size_t mipmapped = 2 * sizeof(SlopeTexel) + changes * sizeof(float);
    return plain * area_of(pair->texels.cols, pair->texels.rows) +
           mipmapped * count_with_mipmaps(pair->texels);
}

void tile_pair_free(TilePair *pair) {
    glDeleteTextures(2, pair->heights);
    glDeleteTextures(2, pair->voids);
    texture_free(&pair->slopes);
    free_change(&pair->change);
    free_change(&pair->earlier);
    *pair = (TilePair){0};
}
