#include "land.h"

#include <math.h>
#include <string.h>

static uint32_t hash(uint32_t value) {
    for (int round = 0; round < 2; round++) {
        value = (value ^ (value >> 15)) * 2654435761U;
    }
    return value ^ (value >> 16);
}

static double corner_ramp(int col, int row, double x, double y, uint32_t seed) {
    uint32_t bits = hash((uint32_t)col + hash((uint32_t)row + hash(seed)));
    double slope_x = (bits & 0xffffU) / 32768.0 - 1;
    double slope_y = (bits >> 16) / 32768.0 - 1;
    return slope_x * (x - col) + slope_y * (y - row);
}

static double ease(double from, double to, double t) {
    return from + (to - from) * t * t * (3 - 2 * t);
}

static double octave(double x, double y, uint32_t seed) {
    int col = (int)floor(x);
    int row = (int)floor(y);
    double edge[2];
    for (int i = 0; i < 2; i++) {
        edge[i] = ease(corner_ramp(col, row + i, x, y, seed),
                       corner_ramp(col + 1, row + i, x, y, seed), x - col);
    }
    return ease(edge[0], edge[1], y - row);
}

double noise(double x, double y, uint32_t seed) {
    double sum = 0;
    double amplitude = 1.6;
    for (uint32_t i = 0; i < 4; i++) {
        /* Turning each octave keeps its lattice from lining up with the grid. */
        double turned_x = 0.8 * x - 0.6 * y + 0.37;
        double turned_y = 0.6 * x + 0.8 * y + 0.71;
        sum += amplitude * octave(turned_x, turned_y, seed * 4 + i);
        x = 2 * turned_x;
        y = 2 * turned_y;
        amplitude /= 2;
    }
    return sum;
}

/* To the four cells beside one, and the four at its corners. */
static const int offsets[8] = {-1, 1, -SIDE, SIDE, -SIDE - 1, -SIDE + 1, SIDE - 1, SIDE + 1};

/* Picks a lower neighbour at random, favouring steep ones: always taking the steepest would
 * cut rivers along the grid's eight directions. Returns `cell` for a pit. */
static int pick_receiver(Land *land, int cell) {
    double cumulative[8];
    double total = 0;
    for (int i = 0; i < 8; i++) {
        double drop = land->height[cell] - land->height[cell + offsets[i]];
        drop += fabs(drop);
        total += drop * drop * (i < 4 ? 1 : 0.4);
        cumulative[i] = total;
    }
    double target = total * (hash(land->random++) / 4294967296.0);
    int choice = 0;
    for (int i = 0; i < 8; i++) {
        choice += cumulative[i] <= target;
    }
    return choice < 8 ? cell + offsets[choice] : cell;
}

static void route_water(Land *land) {
    for (int cell = 0; cell < CELLS; cell++) {
        land->receiver[cell] = cell;
        land->donors[cell] = 0;
        land->area[cell] = 1;
    }
    for (int row = 1; row < SIDE - 1; row++) {
        for (int cell = row * SIDE + 1; cell < (row + 1) * SIDE - 1; cell++) {
            int receiver = pick_receiver(land, cell);
            land->receiver[cell] = receiver;
            land->donors[receiver] += receiver != cell;
        }
    }
}

/* Sums drainage areas, and orders the cells so that each comes before its receiver. */
static void gather_water(Land *land) {
    int count = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (land->donors[cell] == 0) {
            land->order[count++] = cell;
        }
    }
    for (int i = 0; i < count; i++) {
        int cell = land->order[i];
        int receiver = land->receiver[cell];
        if (receiver != cell) {
            land->area[receiver] += land->area[cell];
            if (--land->donors[receiver] == 0) {
                land->order[count++] = receiver;
            }
        }
    }
}

/* The stream-power law, solved implicitly from the mouths up so that no rate is unstable. */
static void cut_rivers(Land *land) {
    for (int i = CELLS - 1; i >= 0; i--) {
        int cell = land->order[i];
        if (land->receiver[cell] != cell && land->erodibility[cell] > 0) {
            double power = land->erodibility[cell] * sqrt(land->area[cell]);
            double below = land->height[land->receiver[cell]];
            /* A least drop keeps uplift and creep from damming a river. */
            land->height[cell] = below + fmax((land->height[cell] - below) / (1 + power), 1e-4);
        }
    }
}

static void lift_and_creep(Land *land, double share, double creep) {
    memcpy(land->previous, land->height, sizeof land->previous);
    for (int row = 1; row < SIDE - 1; row++) {
        for (int cell = row * SIDE + 1; cell < (row + 1) * SIDE - 1; cell++) {
            const double *here = &land->previous[cell];
            double mean = (here[-1] + here[1] + here[-SIDE] + here[SIDE]) / 4;
            land->height[cell] += share * land->uplift[cell];
            if (land->erodibility[cell] > 0) {
                /* Pits silt up at once, so that rivers find a way through them. */
                double rate = land->receiver[cell] == cell ? 1 : creep;
                land->height[cell] += rate * (mean - *here);
            }
        }
    }
}

void erode(Land *land, int steps, double creep) {
    for (int step = 0; step < steps; step++) {
        route_water(land);
        gather_water(land);
        lift_and_creep(land, 1.0 / steps, creep);
        cut_rivers(land);
    }
}

void slump(Land *land, double talus, int steps) {
    for (int step = 0; step < steps; step++) {
        memcpy(land->previous, land->height, sizeof land->previous);
        for (int cell = SIDE + 1; cell < CELLS - SIDE - 1; cell++) {
            for (int i = 0; i < 8; i++) {
                double drop = land->previous[cell] - land->previous[cell + offsets[i]];
                double excess = fmax(drop - talus * (i < 4 ? 1 : 1.414), 0);
                land->height[cell] -= 0.12 * excess;
                land->height[cell + offsets[i]] += 0.02 * excess;
            }
        }
    }
}
