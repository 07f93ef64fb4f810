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
static void add_octave(float *values, uint32_t seed, int period, float weight) {
    int span = GRAIN_SIDE / period, shift = 37 * period + 11;
    for (int cell = 0; cell < period * period; cell++) {
        int col = cell % period, row = cell / period;
        float nw = random_at(seed, col, row, period), ne = random_at(seed, col + 1, row, period),
              sw = random_at(seed, col, row + 1, period),
              se = random_at(seed, col + 1, row + 1, period);
        for (int y = 0; y < span; y++)
            for (int x = 0; x < span; x++) {
                float u = ease((float)x / (float)span), v = ease((float)y / (float)span);
                float north = nw + (ne - nw) * u, south = sw + (se - sw) * u;
                values[index_of((col * span + x + shift) % GRAIN_SIDE,
                                (row * span + y + 3 * shift / 2) % GRAIN_SIDE, GRAIN_SIDE)] +=
                    weight * (north + (south - north) * v);
            }
    }
}

float *noise_tile(uint32_t seed, Error *error) {
    float *values = allocate(area_of(GRAIN_SIDE, GRAIN_SIDE), sizeof *values, error),
          weight = 0.22F;
    for (int period = 8; values && period <= GRAIN_SIDE; period *= 2) {
        add_octave(values, seed, period, weight);
        weight *= 0.88F;
    }
    return values;
}

static uint8_t to_byte(float value) {
    return (uint8_t)clamp_float(128 + 200 * value, 0, 255);
}

uint8_t *noise_grain(Error *error) {
    float *shade = noise_tile(1, error), *bump = noise_tile(2, error);
    uint8_t *texels = shade && bump ? allocate(area_of(GRAIN_SIDE, GRAIN_SIDE), 4, error) : NULL;
    for (int y = 0; texels && y < GRAIN_SIDE; y++)
        for (int x = 0; x < GRAIN_SIDE; x++) {
            size_t at = index_of(x, y, GRAIN_SIDE);
            texels[4 * at] = to_byte(shade[at]);
            texels[4 * at + 1] =
                to_byte(bump[index_of((x + 2) % GRAIN_SIDE, y, GRAIN_SIDE)] - bump[at]);
            texels[4 * at + 2] =
                to_byte(bump[index_of(x, (y + 2) % GRAIN_SIDE, GRAIN_SIDE)] - bump[at]);
            texels[4 * at + 3] = to_byte(bump[at]);
        }
    free(shade);
    free(bump);
    return texels;
}
