/* The working grid of the demo-map generator, and the noise and erosion that shape it. */
#ifndef ASSETS_LAND_H
#define ASSETS_LAND_H

#include <stdint.h>

enum {
    MAP_SIDE = 192,
    OVERSAMPLE = 2,
    /* Rivers drain to the grid's edge and pull it flat, so a margin is cropped off. */
    MARGIN = 24,
    SIDE = MAP_SIDE * OVERSAMPLE + 2 * MARGIN,
    CELLS = SIDE * SIDE
};

/* Row-major, north first. Heights are in units of roughly the finished maps' full range. */
typedef struct {
    double height[CELLS];
    double uplift[CELLS];      /* height added over one call of erode() */
    double erodibility[CELLS]; /* 0 keeps rivers and creep off a cell */
    uint32_t random;
    /* Scratch space for erode(). */
    double area[CELLS];
    double previous[CELLS];
    int receiver[CELLS];
    int donors[CELLS];
    int order[CELLS];
} Land;

/* Gradient noise, about -1..1, with features one unit across and three finer octaves. */
double noise(double x, double y, uint32_t seed);

/* Raises the land by its uplift while rivers cut it and soil creeps. The edge stays fixed.
 * `creep` is the diffusion per step and must be at most 1. */
void erode(Land *land, int steps, double creep);

/* Lets ground slide that drops more than `talus` from one cell to the next. The rivers cut slots
 * one cell wide, which this opens into valleys. */
void slump(Land *land, double talus, int steps);

#endif
