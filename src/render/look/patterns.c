#include "render/look/patterns.h"

#include "base/maths.h"
#include "base/memory.h"
#include "platform/threads.h"
#include "render/light/noise.h"

static uint8_t to_byte(float value) {
    return (uint8_t)clamp_float(128 + 255 * value, 0, 255);
}

// Rock is broken into blocks at three sizes: the cells of Voronoi diagrams (Worley 1996). Each
// block has a shade and a tilt of its own, and some of the joints between them are open.
static const struct {
    int across; // blocks in the pattern, each way
    float tilt, shade;
    float crack_px, crack_depth;
} breaks[] = {
    {6, 0.16F, 0.05F, 4, 0.5F}, {15, 0.17F, 0.055F, 2.4F, 0.42F}, {41, 0.13F, 0.045F, 1.5F, 0.26F}};

enum { MOST_ACROSS = 41, APRON = 2, LATTICE_SIDE = MOST_ACROSS + 2 * APRON };

typedef struct {
    float x, y; // its seed, in blocks
    float tilt_x, tilt_y, shade;
    float looseness; // a joint is open if that of its two blocks adds up to more than 0
} RockBlock;

typedef struct {
    RockBlock blocks[COUNT_OF(breaks)][LATTICE_SIDE][LATTICE_SIDE];
    float *turf, *rough, *bend;
    uint8_t *texels;
} Quarry;

static void scatter_blocks(Quarry *quarry, int size) {
    int across = breaks[size].across;
    for (int row = 0; row < across + 2 * APRON; row++)
        for (int col = 0; col < across + 2 * APRON; col++) {
            float random[6];
            for (int i = 0; i < COUNT_OF(random); i++)
                random[i] = noise_random(10 + (uint32_t)i, col, row, across);
            quarry->blocks[size][row][col] = (RockBlock){.x = (float)col + 0.5F + 0.48F * random[0],
                                                         .y = (float)row + 0.5F + 0.48F * random[1],
                                                         .tilt_x = random[2],
                                                         .tilt_y = random[3],
                                                         .shade = random[4],
                                                         .looseness = random[5]};
        }
}

typedef struct {
    float shade, slope_x, slope_y;
} RockTexel;

// x and y are in pixels. Distances count the longer way most, which makes the blocks angular.
static void add_block(const Quarry *quarry, int size, float x, float y, RockTexel *texel) {
    float per_px = (float)breaks[size].across / GROUND_SIDE;
    x = x * per_px + APRON;
    y = y * per_px + APRON;
    int west = clamp_int((int)x - 1, 0, breaks[size].across + 2 * APRON - 3);
    int north = clamp_int((int)y - 1, 0, breaks[size].across + 2 * APRON - 3);
    const RockBlock *nearest = &quarry->blocks[size][north][west], *second = nearest;
    float least = INFINITY, next = INFINITY;
    for (int row = north; row < north + 3; row++)
        for (int col = west; col < west + 3; col++) {
            const RockBlock *block = &quarry->blocks[size][row][col];
            float across = fabsf(block->x - x), down = fabsf(block->y - y);
            float distance = max_float(across, down) + 0.3F * min_float(across, down);
            second = distance < least ? nearest : distance < next ? block : second;
            next = min_float(next, max_float(distance, least));
            nearest = distance < least ? block : nearest;
            least = min_float(distance, least);
        }
    float openness = clamp_float(nearest->looseness + second->looseness + 0.2F, 0, 1);
    float crack =
        openness * max_float(1 - (next - least) / (2 * per_px * breaks[size].crack_px), 0);
    texel->shade +=
        breaks[size].shade * nearest->shade - breaks[size].crack_depth * (crack - 0.07F);
    texel->slope_x += breaks[size].tilt * nearest->tilt_x;
    texel->slope_y += breaks[size].tilt * nearest->tilt_y;
}

static size_t wrapped_index(int x, int y) {
    return index_of(x % GROUND_SIDE, y % GROUND_SIDE, GROUND_SIDE);
}

enum { TUFTS = 3000 };
static const float TUFTS_SHADE = 0.03F; // what they take from the mean

// Dark spots in the turf, which pass for tussocks, bushes or trees, as the distance has it. They
// gather where the turf is dark already.
static void add_tufts(float *turf) {
    for (int i = 0; i < TUFTS; i++) {
        float x = GROUND_SIDE * (1.5F + noise_random(30, i, 0, TUFTS) / 2);
        float y = GROUND_SIDE * (1.5F + noise_random(31, i, 0, TUFTS) / 2);
        float size = (1 + noise_random(32, i, 0, TUFTS)) / 2, radius = 1 + 3 * size * size * size;
        if (turf[wrapped_index((int)x, (int)y)] > 0.02F)
            continue;
        for (int row = (int)(y - radius); row <= (int)(y + radius) + 1; row++)
            for (int col = (int)(x - radius); col <= (int)(x + radius) + 1; col++) {
                float inside = radius + 0.5F - hypotf((float)col - x, (float)row - y);
                turf[wrapped_index(col, row)] -= 0.3F * clamp_float(inside, 0, 1);
            }
    }
}

static float wrapped(const float *tile, int x, int y) {
    return tile[wrapped_index(x, y)];
}

static void paint_ground_row(void *context, int y) {
    const Quarry *quarry = context;
    uint8_t *out = quarry->texels + 4 * index_of(0, y, GROUND_SIDE);
    for (int x = 0; x < GROUND_SIDE; x++) {
        float rough = wrapped(quarry->rough, x, y);
        int bed = y + GROUND_SIDE + (int)wrapped(quarry->bend, x, y);
        RockTexel rock = {.shade = 0.16F * wrapped(quarry->turf, y, x) +
                                   0.3F * wrapped(quarry->turf, 0, bed),
                          .slope_x = wrapped(quarry->rough, x + 1, y) - rough,
                          .slope_y = wrapped(quarry->rough, x, y + 1) - rough};
        float bent_x = (float)x + wrapped(quarry->bend, x, y);
        float bent_y = (float)y + wrapped(quarry->bend, y + GROUND_SIDE / 3, x);
        for (int size = 0; size < COUNT_OF(breaks); size++)
            add_block(quarry, size, bent_x, bent_y, &rock);
        *out++ = to_byte(wrapped(quarry->turf, x, y) + TUFTS_SHADE);
        *out++ = to_byte(rock.shade);
        *out++ = to_byte(rock.slope_x);
        *out++ = to_byte(rock.slope_y);
    }
}

uint8_t *pattern_of_ground(Error *error) {
    Quarry *quarry = allocate(1, sizeof *quarry, error);
    if (!quarry)
        return NULL;
    for (int size = 0; size < COUNT_OF(breaks); size++)
        scatter_blocks(quarry, size);
    quarry->turf = noise_tile(
        (NoiseKind){.seed = 1, .side = GROUND_SIDE, .fewest = 16, .weight = 0.095F, .gain = 1.06F},
        error);
    quarry->rough = noise_tile(
        (NoiseKind){.seed = 2, .side = GROUND_SIDE, .fewest = 32, .weight = 0.28F, .gain = 0.62F},
        error);
    quarry->bend = noise_tile(
        (NoiseKind){.seed = 4, .side = GROUND_SIDE, .fewest = 8, .weight = 5, .gain = 0.5F}, error);
    uint8_t *texels = NULL;
    if (quarry->turf && quarry->rough && quarry->bend) {
        add_tufts(quarry->turf);
        texels = quarry->texels = allocate(area_of(GROUND_SIDE, GROUND_SIDE), 4, error);
    }
    if (texels)
        parallel_for(GROUND_SIDE, paint_ground_row, quarry);
    free(quarry->turf);
    free(quarry->rough);
    free(quarry->bend);
    free(quarry);
    return texels;
}

// Ripples are a sum of sines that fit the pattern a whole number of times, and mostly run with the
// wind. Each is stored at two phases, from which the shader can turn it to any other.
enum { WAVES = 72 };

typedef struct {
    struct {
        int across, down; // crests in the pattern
        int phase;        // in pixels of one crest's length
        float slope_x, slope_y;
    } waves[WAVES];
    float sines[RIPPLES_SIDE];
    uint8_t *texels;
} Swell;

static void paint_ripples_row(void *context, int y) {
    const Swell *swell = context;
    uint8_t *out = swell->texels + 4 * index_of(0, y, RIPPLES_SIDE);
    for (int x = 0; x < RIPPLES_SIDE; x++) {
        float slopes[4] = {0};
        for (int i = 0; i < WAVES; i++) {
            unsigned at = (unsigned)(swell->waves[i].across * x + swell->waves[i].down * y +
                                     swell->waves[i].phase);
            float now = swell->sines[at % RIPPLES_SIDE];
            float later = swell->sines[(at + RIPPLES_SIDE / 4) % RIPPLES_SIDE];
            slopes[0] += now * swell->waves[i].slope_x;
            slopes[1] += now * swell->waves[i].slope_y;
            slopes[2] += later * swell->waves[i].slope_x;
            slopes[3] += later * swell->waves[i].slope_y;
        }
        for (int i = 0; i < 4; i++)
            *out++ = to_byte(slopes[i]);
    }
}

uint8_t *pattern_of_ripples(Error *error) {
    const double wind = radians(65), spread = radians(55), steepness = 0.026;
    Swell swell = {.texels = allocate(area_of(RIPPLES_SIDE, RIPPLES_SIDE), 4, error)};
    if (!swell.texels)
        return NULL;
    for (int i = 0; i < RIPPLES_SIDE; i++)
        swell.sines[i] = (float)sin(2 * PI * i / RIPPLES_SIDE);
    for (int i = 0; i < WAVES; i++) {
        double crests = 7 * pow(9, (double)i / WAVES);
        double way = wind + spread * noise_random(20, i, 0, WAVES);
        swell.waves[i].across = (int)lround(crests * cos(way));
        swell.waves[i].down = (int)lround(crests * sin(way));
        swell.waves[i].phase = (int)(RIPPLES_SIDE * noise_random(21, i, 0, WAVES));
        swell.waves[i].slope_x = (float)(steepness * cos(way));
        swell.waves[i].slope_y = (float)(steepness * sin(way));
    }
    parallel_for(RIPPLES_SIDE, paint_ripples_row, &swell);
    return swell.texels;
}
