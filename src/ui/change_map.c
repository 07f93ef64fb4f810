// The grid is averaged into "patches", one for each pixel, or for each sample if those are fewer. A
// patch may lie across blocks, which come in any order, so its sums are in fixed point: whole
// numbers add up to the same in every order.
#include "ui/change_map.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/units.h"
#include "platform/threads.h"
#include "terrain/regions.h"
#include "ui/legend.h"
#include "ui/paint.h"

// In pixels. Text is laid out in points, of SCALE pixels each.
enum { LONGER_SIDE = 1400, LEAST_WIDTH = 1100, MARGIN = 32, HEAD = 124, FOOT = 140, SCALE = 2 };

static const Colour DARK_INK = {30, 34, 42, 255}, VOID_GREY = {150, 152, 156, 255};

// Fixed-point steps in the colour range and in the span of the heights, and the most steps that a
// sample may count for. A patch has under 2^30 samples, so its sums fit.
static const double STEPS_IN_RANGE = 0x1p20, STEPS_IN_SPAN = 0x1p31, MOST_STEPS = 0x1p32;

// Sums over the samples that are valid in both maps.
typedef struct {
    int64_t samples, change, height;
} Patch;

struct ChangeMap {
    Pair pair;
    Change change;
    ChangeScale scale;
    double change_step_m;
    double threshold_m;
    double height_step_m;
    Region area; // of the picture, that the map fills
    Grid grid;   // of the patches
    Patch *patches;
    Lock lock;
};

static Region area_for(const Grid *grid) {
    double width_m = grid->cols * grid->cell_x, height_m = grid->rows * grid->cell_z;
    double pixels_per_m = LONGER_SIDE / fmax(width_m, height_m);
    Region area = {.row = HEAD,
                   .cols = (int)fmax(round(width_m * pixels_per_m), 1),
                   .rows = (int)fmax(round(height_m * pixels_per_m), 1)};
    area.col = max_int((LEAST_WIDTH - area.cols) / 2, MARGIN);
    return area;
}

ChangeMap *change_map_create(const Pair *pair, const Change *change, ChangeScale scale,
                             double threshold_m, Error *error) {
    const Terrain *terrain = pair->terrain;
    Region area = area_for(&terrain->grid);
    Grid grid = {.cols = min_int(area.cols, terrain->grid.cols),
                 .rows = min_int(area.rows, terrain->grid.rows)};
    grid.cell_x = terrain->grid.cell_x * terrain->grid.cols / grid.cols;
    grid.cell_z = terrain->grid.cell_z * terrain->grid.rows / grid.rows;
    ChangeMap *map = allocate(1, sizeof *map, error);
    if (!map)
        return NULL;
    double span_m = terrain->top_m - terrain->lowest_m;
    *map = (ChangeMap){.pair = *pair,
                       .change = *change,
                       .scale = scale,
                       .change_step_m = fmax(scale.loss_m, scale.gain_m) / STEPS_IN_RANGE,
                       .threshold_m = threshold_m,
                       .height_step_m = (span_m > 0 ? span_m : 1) / STEPS_IN_SPAN,
                       .area = area,
                       .grid = grid,
                       .patches = allocate(grid_samples(&grid), sizeof(Patch), error),
                       .lock = LOCK_INITIALISER};
    if (!map->patches) {
        free(map);
        return NULL;
    }
    return map;
}

void change_map_free(ChangeMap *map) {
    if (map)
        free(map->patches);
    free(map);
}

// When `count` things are cut into `parts`: where a part starts, and the part that a thing is in.
static int start_of(int part, int parts, int count) {
    return (int)((int64_t)part * count / parts);
}
static int part_of(int index, int parts, int count) {
    return (int)((((int64_t)index + 1) * parts - 1) / count);
}

static int64_t to_fixed(double steps, int64_t samples) {
    return llround(clamp(steps, -MOST_STEPS * (double)samples, MOST_STEPS * (double)samples));
}

// The sums of what a block has of one patch.
static Patch sum_patch(const ChangeMap *map, const DifferenceBlock *block, Region part) {
    const Terrain *terrain = map->pair.terrain;
    double lowest = terrain->lowest_m - terrain->base_m;
    double change_m = 0, height_m = 0;
    int64_t samples = 0;
    for (int row = part.row; row < part.row + part.rows; row++) {
        size_t start = region_index(block->region, part.col, row);
        for (size_t i = start; i < start + (size_t)part.cols; i++) {
            if (isnan(block->d[i]))
                continue;
            samples++;
            change_m += fabsf(block->d[i]) > map->threshold_m ? block->d[i] : 0;
            height_m += block->after[i] - lowest;
        }
    }
    return (Patch){.samples = samples,
                   .change = to_fixed(change_m / map->change_step_m, samples),
                   .height = to_fixed(height_m / map->height_step_m, samples)};
}

static Region samples_of_patch(const ChangeMap *map, int col, int row) {
    const Grid *grid = &map->pair.terrain->grid;
    Region region = {.col = start_of(col, map->grid.cols, grid->cols),
                     .row = start_of(row, map->grid.rows, grid->rows)};
    region.cols = start_of(col + 1, map->grid.cols, grid->cols) - region.col;
    region.rows = start_of(row + 1, map->grid.rows, grid->rows) - region.row;
    return region;
}

void change_map_add(ChangeMap *map, const DifferenceBlock *block) {
    const Grid *grid = &map->pair.terrain->grid;
    Region region = block->region;
    int west = part_of(region.col, map->grid.cols, grid->cols);
    int east = part_of(region.col + region.cols - 1, map->grid.cols, grid->cols);
    int north = part_of(region.row, map->grid.rows, grid->rows);
    int south = part_of(region.row + region.rows - 1, map->grid.rows, grid->rows);
    for (int row = north; row <= south; row++) {
        Patch sums[LONGER_SIDE];
        for (int col = west; col <= east; col++)
            sums[col] =
                sum_patch(map, block, region_overlap(samples_of_patch(map, col, row), region));
        lock_take(&map->lock);
        for (int col = west; col <= east; col++) {
            Patch *patch = &map->patches[index_of(col, row, map->grid.cols)];
            patch->samples += sums[col].samples;
            patch->change += sums[col].change;
            patch->height += sums[col].height;
        }
        lock_release(&map->lock);
    }
}

// NaN in a void and off the map.
static double height_of_patch(const ChangeMap *map, int col, int row) {
    if (col < 0 || row < 0 || col >= map->grid.cols || row >= map->grid.rows)
        return NAN;
    const Patch *patch = &map->patches[index_of(col, row, map->grid.cols)];
    if (patch->samples == 0)
        return NAN;
    return (double)patch->height / (double)patch->samples * map->height_step_m;
}

// A faint hillshade of the later map, lit from the north-west.
static double shade_of_patch(const ChangeMap *map, int col, int row) {
    double heights_m[9];
    for (int i = 0; i < 9; i++)
        heights_m[i] = height_of_patch(map, col + i % 3 - 1, row + i / 3 - 1);
    Vec3 normal = slope_normal(slope_among(&heights_m[4], 3, &map->grid));
    Vec3 sun = vec3_from_angles(radians(315), radians(45));
    return fmin(0.72 + 0.4 * vec3_dot(normal, sun), 1.04);
}

static Colour colour_of_patch(const ChangeMap *map, int col, int row) {
    const Patch *patch = &map->patches[index_of(col, row, map->grid.cols)];
    if (patch->samples == 0)
        return VOID_GREY;
    double change_m = (double)patch->change / (double)patch->samples * map->change_step_m;
    Colour colour = scale_colour(MODE_CHANGE, change_scale_along(map->scale, change_m));
    double shade = shade_of_patch(map, col, row);
    return (Colour){(uint8_t)(colour.r * shade), (uint8_t)(colour.g * shade),
                    (uint8_t)(colour.b * shade), 255};
}

static void paint_map(const ChangeMap *map, Picture *picture) {
    Region area = map->area;
    for (int y = 0; y < area.rows; y++) {
        uint8_t *out = picture->samples;
        out += 3 * index_of(area.col, area.row + y, picture->cols);
        for (int x = 0; x < area.cols; x++, out += 3) {
            Colour colour = colour_of_patch(map, start_of(x, area.cols, map->grid.cols),
                                            start_of(y, area.rows, map->grid.rows));
            memcpy(out, &colour, 3);
        }
    }
}

static void summarise(const ChangeMap *map, char *text, size_t size) {
    const Change *change = &map->change;
    snprintf(text, size, "Loss %s, gain %s", volume_text(change->loss_m3).text,
             volume_text(change->gain_m3).text);
    if (map->pair.terrain->is_reduced)
        text_append(text, size, ", on a reduced grid");
    if (map->threshold_m > 0)
        text_append(text, size, ", beyond %g m", map->threshold_m);
    text_append(text, size, ". Change from %s to %s", length_text(change->min_m).text,
                length_text(change->max_m).text);
    if (change->void_area_m2 > 0)
        text_append(text, size, ". Grey is void");
    if (terrain_scale_is_assumed(map->pair.terrain))
        text_append(text, size, ". The scale is assumed");
}

static void annotate(Canvas *canvas, const ChangeMap *map) {
    const Terrain *terrain = map->pair.terrain;
    float margin = (float)MARGIN / SCALE;
    TextStyle style = {14, DARK_INK, ALIGN_LEFT, canvas->width - 2 * margin};
    char text[MESSAGE_SIZE];
    snprintf(text, sizeof text, "%s minus %s", path_name(terrain->facts[map->pair.after].path),
             path_name(terrain->facts[map->pair.before].path));
    canvas_text(canvas, (Point){margin, 22}, style, text);
    summarise(map, text, sizeof text);
    style.size = 11;
    canvas_text(canvas, (Point){margin, 43}, style, text);

    float foot = canvas->height - (float)FOOT / SCALE + 4;
    double metres_per_point = terrain->grid.cols * terrain->grid.cell_x / map->area.cols * SCALE;
    legend_scale(canvas, (Point){margin - 12, foot}, MODE_CHANGE, map->scale, DARK_INK);
    legend_scale_bar(canvas, (Point){margin + LEGEND_WIDTH + 24, foot + 31}, metres_per_point,
                     DARK_INK);
    legend_compass(canvas, (Point){canvas->width - margin - 8, foot + 34}, 0, DARK_INK);
}

bool change_map_draw(const ChangeMap *map, Picture *picture, Error *error) {
    *picture = (Picture){.cols = max_int(map->area.cols + 2 * MARGIN, LEAST_WIDTH),
                         .rows = HEAD + map->area.rows + FOOT,
                         .channels = 3,
                         .white = 255};
    picture->samples = allocate(area_of(picture->cols, picture->rows), 3, error);
    if (!picture->samples)
        return false;
    memset(picture->samples, 255, 3 * area_of(picture->cols, picture->rows));
    paint_map(map, picture);
    Canvas canvas = {0};
    bool ok = canvas_create(&canvas, error);
    if (ok) {
        canvas_begin(&canvas, picture->cols, picture->rows, SCALE);
        annotate(&canvas, map);
        canvas_paint(&canvas, picture);
    }
    canvas_free(&canvas);
    return ok;
}
