/* Writes the two demo maps: a stratovolcano, and the same land after its summit collapses.
 * Only exactly rounded arithmetic is used, so with -ffp-contract=off the bytes do not depend on
 * the compiler or its optimisation level. */
#include "land.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { SEED = 7, PIXELS = MAP_SIDE * MAP_SIDE };
_Static_assert(MAP_SIDE % 4 == 0, "BMP rows are written without padding");

/* In map pixels from the vent: x east, y south. */
typedef struct {
    double x, y;
} Point;

static Point position(int cell) {
    int col = cell % SIDE - MARGIN;
    int row = cell / SIDE - MARGIN;
    return (Point){(double)col / OVERSAMPLE - 100, (double)row / OVERSAMPLE - 86};
}

static double length(double x, double y) {
    return sqrt(x * x + y * y);
}

static double noise_at(Point p, double size, uint32_t layer) {
    return noise(p.x / size, p.y / size, SEED * 16 + layer);
}

/* Noise that depends only on the bearing from the vent, so its features run radially. */
static double spokes(Point p, double frequency, uint32_t layer) {
    return noise_at(p, (length(p.x, p.y) + 1) / frequency, layer);
}

/* 0 at `from`, rising smoothly to 1 at `to`, which may be the smaller. */
static double ramp(double from, double to, double value) {
    double t = fmin(fmax((value - from) / (to - from), 0), 1);
    return t * t * (3 - 2 * t);
}

/* The larger value, with the crease rounded where the two are within `width`. */
static double soft_max(double a, double b, double width) {
    double overlap = fmax(width - fabs(a - b), 0);
    return fmax(a, b) + overlap * overlap / (4 * width);
}

static double soft_min(double a, double b, double width) {
    return -soft_max(-a, -b, width);
}

static void raise_foothills(Land *land) {
    for (int cell = 0; cell < CELLS; cell++) {
        Point p = position(cell);
        double radius = length(p.x, p.y);
        /* The low ground in the south-south-west leaves room for the debris fan. */
        double basin = ramp(75, 25, length(p.x + 28, p.y - 72));
        land->height[cell] = 0.06 * (1 - radius / 140) + 0.004 * noise_at(p, 34, 0);
        land->uplift[cell] = (0.45 + 0.2 * noise_at(p, 60, 1)) * (1 - 0.62 * basin) *
                             (0.4 + 0.6 * ramp(25, 75, radius));
        land->erodibility[cell] = 0.17;
    }
    erode(land, 56, 0.8);
}

static double cone_height(Point p) {
    double radius = length(p.x, p.y) * (1 + 0.09 * spokes(p, 1.6, 2));
    double t = radius / 58;
    return 1.42 / (1 + t + 1.5 * t * t) - 0.18;
}

static void raise_volcano(Land *land) {
    for (int cell = 0; cell < CELLS; cell++) {
        Point p = position(cell);
        double hills = land->height[cell];
        double cone = cone_height(p) + 0.35 * hills + 0.014 * noise_at(p, 9, 3) +
                      0.03 * spokes(p, 4, 8) * ramp(0, 20, length(p.x, p.y));
        land->height[cell] = soft_max(hills, cone, 0.08);
        land->uplift[cell] = 0;
        land->erodibility[cell] = 0.07 * ramp(-0.15, 0.05, cone - hills);
    }
    erode(land, 18, 0.1);
    slump(land, 0.023, 24);
    /* Then the rivers all but stop, and creep rounds their beds to more than a pixel's width. */
    for (int cell = 0; cell < CELLS; cell++) {
        land->erodibility[cell] *= 0.01;
    }
    erode(land, 3, 0.8);
    for (int cell = 0; cell < CELLS; cell++) {
        Point p = position(cell);
        double radius = length(p.x + 0.3, p.y - 0.7);
        land->height[cell] = soft_min(land->height[cell], 1.0 + 0.011 * radius * radius, 0.02);
    }
}

/* Turns a point so that y runs out through the breach, south-south-west. */
static Point along_breach(Point p) {
    return (Point){0.924 * p.x + 0.383 * p.y, 0.924 * p.y - 0.383 * p.x};
}

/* The top of the debris: a lobed fan whose apex is in the breach. */
static double debris_height(Point p) {
    Point q = along_breach(p);
    Point from_apex = {q.x, q.y - 22};
    double reach = length(1.25 * from_apex.x, from_apex.y) * (1 + 0.15 * spokes(from_apex, 3.5, 4));
    double hummocks = 0.016 * noise_at(p, 6, 5);
    double levees = 0.045 * spokes(from_apex, 6, 9) * ramp(5, 30, reach);
    return 0.43 - 0.003 * reach - 0.3 * ramp(62, 80, reach) + hummocks + levees;
}

static double caldera_height(Point p) {
    Point q = along_breach(p);
    double ragged = 2.6 * noise_at(p, 12, 6);
    double outside_bowl = length(q.x, q.y - 1) - 22;
    double outside_breach = fabs(q.x) - 3 - 0.004 * q.y * q.y + fmax(-q.y, 0);
    double outside = soft_min(outside_bowl, outside_breach, 5) + ragged;
    double bed = 0.32 + 0.0004 * q.y + 0.02 * noise_at(p, 7, 5);
    return bed + 0.06 * soft_max(outside, 0, 4);
}

static double resurgent_cone_height(Point p) {
    double radius = length(p.x - 1, p.y + 3) * (1 + 0.12 * noise_at(p, 6, 7));
    return soft_min(0.68 - 0.034 * radius, 0.52 + 0.012 * radius * radius, 0.02);
}

static void erupt(Land *land) {
    for (int cell = 0; cell < CELLS; cell++) {
        Point p = position(cell);
        Point q = along_breach(p);
        double before = land->height[cell];
        double height = soft_min(before, caldera_height(p), 0.02);
        double spread = ramp(14, 36, q.y - 0.55 * fabs(q.x));
        height += spread * (soft_max(height, debris_height(p), 0.02) - height);
        height = soft_max(height, resurgent_cone_height(p), 0.03);
        land->height[cell] = height;
        land->erodibility[cell] = 0.05 * ramp(0, 0.04, fabs(height - before));
    }
    erode(land, 6, 0.03);
}

/* Crops the margin and halves the grid. The filter is wider than a pixel, or a channel that crosses
 * the pixels at a slant would come and go like the teeth of a saw. */
static void reduce(const Land *land, double *map) {
    static const double taps[4] = {0.125, 0.375, 0.375, 0.125};
    _Static_assert(OVERSAMPLE == 2, "the taps lie around a block of two by two");
    for (int pixel = 0; pixel < PIXELS; pixel++) {
        int row = MARGIN + pixel / MAP_SIDE * OVERSAMPLE - 1;
        int col = MARGIN + pixel % MAP_SIDE * OVERSAMPLE - 1;
        map[pixel] = 0;
        for (int i = 0; i < 16; i++) {
            map[pixel] +=
                taps[i / 4] * taps[i % 4] * land->height[(row + i / 4) * SIDE + col + i % 4];
        }
    }
}

/* Both maps share one scale, so ground that did not move has the same grey in each. */
static void stretch_to_grey(double *before, double *after) {
    double low = before[0];
    double high = before[0];
    for (int i = 0; i < PIXELS; i++) {
        low = fmin(low, fmin(before[i], after[i]));
        high = fmax(high, fmax(before[i], after[i]));
    }
    for (int i = 0; i < PIXELS; i++) {
        before[i] = round(255 * (before[i] - low) / (high - low));
        after[i] = round(255 * (after[i] - low) / (high - low));
    }
}

static void put_u32(FILE *file, uint32_t value) {
    for (int shift = 0; shift < 32; shift += 8) {
        fputc((int)(value >> shift & 0xffU), file);
    }
}

/* Leaves any failure in the stream's error flag. */
static void put_bmp(FILE *file, const double *grey) {
    enum { INFO_SIZE = 40, GREYS = 256, DATA_OFFSET = 14 + INFO_SIZE + 4 * GREYS };
    fputs("BM", file);
    put_u32(file, DATA_OFFSET + PIXELS);
    put_u32(file, 0); /* reserved */
    put_u32(file, DATA_OFFSET);
    put_u32(file, INFO_SIZE);
    put_u32(file, MAP_SIDE);
    put_u32(file, MAP_SIDE);
    put_u32(file, 1U | 8U << 16); /* one plane, eight bits */
    put_u32(file, 0);             /* uncompressed */
    put_u32(file, PIXELS);
    put_u32(file, 1); /* pixels per metre, across and down */
    put_u32(file, 1);
    put_u32(file, GREYS);
    put_u32(file, 0); /* every colour matters */
    for (uint32_t level = 0; level < GREYS; level++) {
        put_u32(file, level * 0x010101U);
    }
    for (int row = MAP_SIDE - 1; row >= 0; row--) { /* BMP stores the bottom row first */
        for (int col = 0; col < MAP_SIDE; col++) {
            fputc((int)grey[row * MAP_SIDE + col], file);
        }
    }
}

static bool save(const char *folder, const char *name, const double *grey) {
    char path[FILENAME_MAX];
    int size = snprintf(path, sizeof path, "%s/%s", folder, name);
    if (size < 0 || (size_t)size >= sizeof path) {
        fputs("generate: the output folder's name is too long\n", stderr);
        return false;
    }
    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        return false;
    }
    put_bmp(file, grey);
    bool failed = ferror(file) != 0;
    if (fclose(file) != 0 || failed) {
        perror(path);
        return false;
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc != 2 || argv[1][0] == '\0') {
        fputs("usage: generate OUTPUT_FOLDER\n", stderr);
        return 2;
    }
    struct {
        Land land;
        double before[PIXELS], after[PIXELS];
    } *work = calloc(1, sizeof *work);
    if (!work) {
        fputs("generate: out of memory\n", stderr);
        return 1;
    }
    work->land.random = SEED;
    raise_foothills(&work->land);
    raise_volcano(&work->land);
    reduce(&work->land, work->before);
    erupt(&work->land);
    reduce(&work->land, work->after);
    stretch_to_grey(work->before, work->after);
    bool saved = save(argv[1], "Heightmap01.bmp", work->before) &&
                 save(argv[1], "Heightmap02.bmp", work->after);
    free(work);
    return saved ? 0 : 1;
}
