// Value noise, summed over octaves.
#include "render/light/noise.h"

#include "base/maths.h"
#include "base/memory.h"

static float random_at(uint32_t seed, int x, int y, int period) {
    uint32_t bits = (seed * 977 + (uint32_t)period) * 0x9E3779B1U +
                    (uint32_t)(x % period) * 0x85EBCA77U + (uint32_t)(y % period) * 0xC2B2AE3DU;
    for (int round = 0; round < 2; round++)
        bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    return (float)(bits >> 8) / (1 << 23) - 1;
}

static float ease(float t) {
    return t * t * (3 - 2 * t);
}

// Each octave is shifted, so that their lattices do not line up into a visible grid.
static void add_cell(float *values, uint32_t seed, int period, int col, int row, float weight) {
    int span = GRAIN_SIDE / period;
    int shift = 37 * period + 11;
    float nw = random_at(seed, col, row, period);
    float ne = random_at(seed, col + 1, row, period);
    float sw = random_at(seed, col, row + 1, period);
    float se = random_at(seed, col + 1, row + 1, period);
    for (int y = 0; y < span; y++)
        for (int x = 0; x < span; x++) {
            float u = ease((float)x / (float)span), v = ease((float)y / (float)span);
            float north = nw + (ne - nw) * u;
            float south = sw + (se - sw) * u;
            int to_col = (col * span + x + shift) % GRAIN_SIDE;
            int to_row = (row * span + y + 3 * shift / 2) % GRAIN_SIDE;
            values[index_of(to_col, to_row, GRAIN_SIDE)] += weight * (north + (south - north) * v);
        }
}

float *noise_tile(uint32_t seed, Error *error) {
    float *values = allocate(area_of(GRAIN_SIDE, GRAIN_SIDE), sizeof *values, error);
    if (!values)
        return NULL;
    float weight = 0.22F;
    for (int period = 8; period <= GRAIN_SIDE; period *= 2) {
        for (int row = 0; row < period; row++)
            for (int col = 0; col < period; col++)
                add_cell(values, seed, period, col, row, weight);
        weight *= 0.88F;
    }
    return values;
}

static uint8_t to_byte(float value) {
    return (uint8_t)clamp_float(128 + 200 * value, 0, 255);
}

static void pack_grain(const float *shade, const float *bump, uint8_t *texels) {
    for (int y = 0; y < GRAIN_SIDE; y++)
        for (int x = 0; x < GRAIN_SIDE; x++) {
            size_t at = index_of(x, y, GRAIN_SIDE);
            size_t east = index_of((x + 2) % GRAIN_SIDE, y, GRAIN_SIDE);
            size_t south = index_of(x, (y + 2) % GRAIN_SIDE, GRAIN_SIDE);
            *texels++ = to_byte(shade[at]);
            *texels++ = to_byte(bump[east] - bump[at]);
            *texels++ = to_byte(bump[south] - bump[at]);
            *texels++ = to_byte(bump[at]);
        }
}

uint8_t *noise_grain(Error *error) {
    float *shade = noise_tile(1, error);
    float *bump = noise_tile(2, error);
    uint8_t *texels = NULL;
    if (shade && bump)
        texels = allocate(area_of(GRAIN_SIDE, GRAIN_SIDE), 4, error);
    if (texels)
        pack_grain(shade, bump, texels);
    free(shade);
    free(bump);
    return texels;
}
