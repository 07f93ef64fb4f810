#include "resurvey.h"

static double gaussian(void) {
    return sqrt(-2 * log(random_between(1e-12, 1))) * cos(random_between(0, 2 * PI));
}

// Each row loses `taps` - 1 values. The result is transposed, so that twice blurs both ways.
static float *blur_and_turn(float *values, int cols, int rows, const double *kernel, int taps) {
    float *turned = calloc(area_of(cols, rows), sizeof *turned);
    require(turned);
    for (int row = 0; row < rows; row++)
        for (int col = 0; col + taps <= cols; col++) {
            double sum = 0;
            for (int i = 0; i < taps; i++)
                sum += kernel[i] * values[index_of(col + i, row, cols)];
            turned[index_of(row, col, rows)] = (float)sum;
        }
    free(values);
    return turned;
}

float *smooth_noise(int cols, int rows, double reach) {
    double kernel[256], squares = 0;
    int radius = (int)(3 * reach), taps = 2 * radius + 1;
    require(taps <= COUNT_OF(kernel));
    for (int i = 0; i < taps; i++) {
        kernel[i] = i == radius ? 1 : exp(-pow((i - radius) / reach, 2) / 2);
        squares += kernel[i] * kernel[i];
    }
    for (int i = 0; i < taps; i++)
        kernel[i] /= sqrt(squares);
    int wide = cols + taps - 1, tall = rows + taps - 1;
    float *values = calloc(area_of(wide, tall), sizeof *values);
    require(values);
    for (size_t i = 0; i < area_of(wide, tall); i++)
        values[i] = (float)gaussian();
    return blur_and_turn(blur_and_turn(values, wide, tall, kernel, taps), tall, cols, kernel, taps);
}

void add_noise(Terrain *terrain, int map, double size_m, double reach) {
    float *noise = smooth_noise(terrain->grid.cols, terrain->grid.rows, reach);
    for (size_t i = 0; i < grid_samples(&terrain->grid); i++)
        terrain->held[map][i] += (float)(size_m * noise[i]);
    free(noise);
}

double hills_m(double col, double row) {
    double height_m = 200;
    for (int i = 0; i < 10; i++) {
        double length = 80 / pow(1.26, i), bearing = 2.4 * i;
        height_m +=
            length / 3 * sin(2 * PI * (col * cos(bearing) + row * sin(bearing)) / length + i);
    }
    return height_m;
}

Terrain resurveyed(int cols, int rows, double (*ground_m)(double col, double row), Xy moved) {
    Terrain terrain = level_terrain((Grid){cols, rows, 10, 10}, 2, 400);
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) {
            terrain.held[0][index_of(col, row, cols)] = (float)ground_m(col, row);
            terrain.held[1][index_of(col, row, cols)] =
                (float)ground_m(col - moved.x, row - moved.y);
        }
    return terrain;
}

void add_box(Outlines *zones, Region box) {
    Error error;
    Outline *zone = outlines_add(zones, "box", &error);
    require(zone);
    Stroke *ring = outline_add_stroke(zone, 5, &error);
    require(ring);
    for (int i = 0; i < 5; i++)
        ring->points[i] = (Xy){box.col - 0.5 + (i == 1 || i == 2 ? box.cols : 0),
                               box.row - 0.5 + (i == 2 || i == 3 ? box.rows : 0)};
    outline_settle(zone);
}

Comparison compared(const Terrain *terrain, ComparisonOptions options) {
    Error error;
    Pair pair = pair_from(terrain, 0);
    Comparison comparison;
    assert_ok(comparison_measure(&comparison, &pair, &options, NULL, &error), error);
    assert_ok(comparison_find_medians(&comparison, NULL, &error), error);
    return comparison;
}
