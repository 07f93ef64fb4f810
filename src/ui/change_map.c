#include "ui/change_map.h"

#include <string.h>

#include "base/memory.h"
#include "base/paths.h"
#include "base/text.h"
#include "base/units.h"
#include "platform/threads.h"
#include "terrain/whole.h"
#include "ui/legend.h"
#include "ui/paint.h"

// In pixels. Text is laid out in points, of SCALE pixels each.
enum { LONGER_SIDE = 1400, LEAST_WIDTH = 1100, MARGIN = 32, HEAD = 124, FOOT = 140, SCALE = 2 };

static const Colour DARK_INK = {30, 34, 42, 255}, VOID_GREY = {150, 152, 156, 255};

typedef struct {
    Surface after;
    double range_m, threshold_m;
    Region map; // in the picture
    Picture *picture;
} Job;

// The mean of the samples under a pixel, or the nearest if the pixel is smaller than a cell.
static Colour colour_at(const Job *job, int x, int y) {
    const Terrain *terrain = job->after.terrain;
    const Grid *grid = &terrain->grid;
    int west = x * grid->cols / job->map.cols,
        east = max_int((x + 1) * grid->cols / job->map.cols, west + 1);
    int north = y * grid->rows / job->map.rows,
        south = max_int((y + 1) * grid->rows / job->map.rows, north + 1);
    double sum = 0;
    int count = 0;
    for (int row = north; row < south; row++)
        for (int col = west; col < east; col++) {
            size_t at = index_of(col, row, grid->cols);
            double d = (double)terrain->heights[1][at] - terrain->heights[0][at];
            bool is_valid = !terrain_is_void(terrain, col, row);
            sum += is_valid && fabs(d) > job->threshold_m ? d : 0;
            count += is_valid;
        }
    if (count == 0)
        return VOID_GREY;
    Colour c = scale_colour(MODE_CHANGE, 0.5 + 0.5 * sum / count / job->range_m);
    Vec3 normal = slope_normal(
        surface_sample_slope(&job->after, (west + east - 1) / 2, (north + south - 1) / 2));
    double shade =
        fmin(0.72 + 0.4 * vec3_dot(normal, vec3_from_angles(radians(315), radians(45))), 1.04);
    return (Colour){(uint8_t)(c.r * shade), (uint8_t)(c.g * shade), (uint8_t)(c.b * shade), 255};
}

static void paint_row(void *context, int y) {
    const Job *job = context;
    uint8_t *out = (uint8_t *)job->picture->samples +
                   3 * index_of(job->map.col, job->map.row + y, job->picture->cols);
    for (int x = 0; x < job->map.cols; x++, out += 3) {
        Colour colour = colour_at(job, x, y);
        memcpy(out, &colour, 3);
    }
}

static void annotate(Canvas *canvas, const Job *job, const Change *change) {
    const Terrain *terrain = job->after.terrain;
    float margin = (float)MARGIN / SCALE, foot = canvas->height - (float)FOOT / SCALE + 4;
    TextStyle style = {14, DARK_INK, ALIGN_LEFT, canvas->width - 2 * margin};
    char text[MESSAGE_SIZE];
    snprintf(text, sizeof text, "%s minus %s", path_name(terrain->facts[1].path),
             path_name(terrain->facts[0].path));
    canvas_text(canvas, (Point){margin, 22}, style, text);
    snprintf(text, sizeof text, "Loss %s, gain %s", volume_text(change->loss_m3).text,
             volume_text(change->gain_m3).text);
    if (terrain->is_reduced)
        text_append(text, sizeof text, ", from a sample");
    if (job->threshold_m > 0)
        text_append(text, sizeof text, ", beyond %g m", job->threshold_m);
    text_append(text, sizeof text, ". Change from %s to %s", length_text(change->min_m).text,
                length_text(change->max_m).text);
    text_append(text, sizeof text, "%s%s", terrain->void_count ? ". Grey is void" : "",
                terrain_scale_is_assumed(terrain) ? ". The scale is assumed" : "");
    style.size = 11;
    canvas_text(canvas, (Point){margin, 43}, style, text);
    legend_scale(canvas, (Point){margin - 12, foot}, MODE_CHANGE, job->range_m, DARK_INK);
    legend_scale_bar(canvas, (Point){margin + LEGEND_WIDTH + 24, foot + 31},
                     terrain->grid.cols * terrain->grid.cell_x / job->map.cols * SCALE, DARK_INK);
    legend_compass(canvas, (Point){canvas->width - margin - 8, foot + 34}, 0, DARK_INK);
}

bool change_map_draw(const Terrain *terrain, const Change *change, double threshold_m,
                     Picture *picture, Error *error) {
    const Grid *grid = &terrain->grid;
    double width_m = grid->cols * grid->cell_x, height_m = grid->rows * grid->cell_z,
           per_m = LONGER_SIDE / fmax(width_m, height_m);
    Region map = {0, HEAD, (int)fmax(round(width_m * per_m), 1),
                  (int)fmax(round(height_m * per_m), 1)};
    *picture = (Picture){max_int(map.cols + 2 * MARGIN, LEAST_WIDTH), HEAD + map.rows + FOOT, 3,
                         255, NULL};
    map.col = (picture->cols - map.cols) / 2;
    picture->samples = allocate(area_of(picture->cols, picture->rows), 3, error);
    Canvas canvas = {0};
    bool ok = picture->samples && canvas_create(&canvas, error);
    if (ok) {
        Job job = {surface_at(terrain, 2, 1), change->range_m > 0 ? change->range_m : 1,
                   threshold_m, map, picture};
        memset(picture->samples, 255, 3 * area_of(picture->cols, picture->rows));
        parallel_for(map.rows, paint_row, &job);
        canvas_begin(&canvas, picture->cols, picture->rows, SCALE);
        annotate(&canvas, &job, change);
        canvas_paint(&canvas, picture);
    }
    canvas_free(&canvas);
    return ok;
}
