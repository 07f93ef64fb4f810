// Small scalar helpers, and vectors in double precision, which cglm lacks.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

// Marks a function whose loops gain from wide vectors. On x86-64 it is compiled twice, and the AVX2
// copy runs where it can; both give the same results.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_THREAD__)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

#define PI 3.14159265358979323846

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}
static inline int max_int(int a, int b) {
    return a > b ? a : b;
}
static inline int clamp_int(int x, int low, int high) {
    return min_int(max_int(x, low), high);
}

// a / b rounded up, for a >= 0 and b > 0.
static inline int divide_up(int a, int b) {
    return (a + b - 1) / b;
}

// Unlike fminf and fmaxf these are one instruction and vectorise. If `a` is NaN they give `b`.
static inline float min_float(float a, float b) {
    return a < b ? a : b;
}
static inline float max_float(float a, float b) {
    return a > b ? a : b;
}
static inline float clamp_float(float x, float low, float high) {
    return min_float(max_float(x, low), high);
}

static inline double min_double(double a, double b) {
    return a < b ? a : b;
}
static inline double max_double(double a, double b) {
    return a > b ? a : b;
}
static inline double clamp(double x, double low, double high) {
    return min_double(max_double(x, low), high);
}
static inline double lerp(double a, double b, double t) {
    return a + (b - a) * t;
}
static inline double smoothstep(double from, double to, double x) {
    double t = clamp((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}
// The slab test of Liang and Barsky: narrows a range of t to where `start + t * step` lies from
// `low` to `high`. False if none is left.
static inline bool clip_to_slab(double *first, double *last, double start, double step, double low,
                                double high) {
    if (step == 0)
        return start >= low && start <= high;
    double at_low = (low - start) / step, at_high = (high - start) / step;
    *first = max_double(min_double(at_low, at_high), *first);
    *last = min_double(max_double(at_low, at_high), *last);
    return *first <= *last;
}

static inline double radians(double degrees) {
    return degrees * (PI / 180);
}
static inline double degrees(double radians) {
    return radians * (180 / PI);
}

// The least of 1, 1.5, 2, 3, 4, 5, 6 and 8 times a power of ten that is not below a positive value.
static inline double round_figure(double value) {
    double decade = pow(10, floor(log10(value)));
    double digits = value / decade - 1e-9;
    if (digits <= 2)
        return decade * (ceil(2 * digits) / 2);
    if (digits <= 6)
        return decade * ceil(digits);
    return decade * (2 * ceil(digits / 2));
}

// The offset of (col, row) in a row-major array.
static inline size_t index_of(int col, int row, int cols) {
    return (size_t)row * (size_t)cols + (size_t)col;
}
static inline size_t area_of(int cols, int rows) {
    return (size_t)cols * (size_t)rows;
}

// Interpolates in a row-major array. Beyond an edge, the edge goes on.
static inline float bilinear(const float *values, int cols, int rows, double x, double y) {
    x = x < 0 ? 0 : x;
    y = y < 0 ? 0 : y;
    int col = min_int((int)x, cols - 1), row = min_int((int)y, rows - 1);
    int east = min_int(col + 1, cols - 1), south = min_int(row + 1, rows - 1);
    const float *upper = values + index_of(0, row, cols);
    const float *lower = values + index_of(0, south, cols);
    double along_upper = lerp(upper[col], upper[east], x - col);
    double along_lower = lerp(lower[col], lower[east], x - col);
    return (float)lerp(along_upper, along_lower, y - row);
}

typedef struct {
    double x, y, z;
} Vec3;

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline Vec3 vec3_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline Vec3 vec3_scale(Vec3 a, double k) {
    return (Vec3){a.x * k, a.y * k, a.z * k};
}

// from + direction * distance
static inline Vec3 vec3_step(Vec3 from, Vec3 direction, double distance) {
    return vec3_add(from, vec3_scale(direction, distance));
}
static inline Vec3 vec3_lerp(Vec3 a, Vec3 b, double t) {
    return vec3_step(a, vec3_sub(b, a), t);
}

static inline double vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline double vec3_length(Vec3 a) {
    return sqrt(vec3_dot(a, a));
}

static inline Vec3 vec3_load(const float xyz[3]) {
    return (Vec3){xyz[0], xyz[1], xyz[2]};
}
static inline void vec3_store(Vec3 a, float out[3]) {
    out[0] = (float)a.x;
    out[1] = (float)a.y;
    out[2] = (float)a.z;
}

// The zero vector stays zero.
static inline Vec3 vec3_unit(Vec3 a) {
    double length = vec3_length(a);
    return length > 0 ? vec3_scale(a, 1 / length) : a;
}

// The unit vector at an azimuth clockwise from north (-Z) and an elevation, both in radians.
static inline Vec3 vec3_from_angles(double azimuth, double elevation) {
    return (Vec3){sin(azimuth) * cos(elevation), sin(elevation), -cos(azimuth) * cos(elevation)};
}

typedef struct {
    Vec3 low, high;
} Box;

// Corners 0 to 7.
static inline Vec3 box_corner(Box box, int corner) {
    return (Vec3){corner & 1 ? box.high.x : box.low.x, corner & 2 ? box.high.y : box.low.y,
                  corner & 4 ? box.high.z : box.low.z};
}
static inline Vec3 box_centre(Box box) {
    return vec3_scale(vec3_add(box.low, box.high), 0.5);
}
static inline double box_diagonal(Box box) {
    return vec3_length(vec3_sub(box.high, box.low));
}
static inline Vec3 box_nearest(Box box, Vec3 p) {
    return (Vec3){clamp(p.x, box.low.x, box.high.x), clamp(p.y, box.low.y, box.high.y),
                  clamp(p.z, box.low.z, box.high.z)};
}

// The least and greatest distance of a box from a point, along a direction.
static inline void box_depths(Box box, Vec3 eye, Vec3 forward, double *near_m, double *far_m) {
    Vec3 span = vec3_sub(box.high, box.low);
    double middle = vec3_dot(vec3_sub(box_centre(box), eye), forward);
    double reach =
        (fabs(span.x * forward.x) + fabs(span.y * forward.y) + fabs(span.z * forward.z)) / 2;
    *near_m = middle - reach;
    *far_m = middle + reach;
}

// A block of samples or pixels.
typedef struct {
    int col, row, cols, rows;
} Region;

static inline size_t region_samples(Region region) {
    return area_of(region.cols, region.rows);
}

// With so many more samples on every side.
static inline Region region_grown(Region region, int margin) {
    return (Region){.col = region.col - margin,
                    .row = region.row - margin,
                    .cols = region.cols + 2 * margin,
                    .rows = region.rows + 2 * margin};
}

// Where a sample is in an array that holds a region.
static inline size_t region_index(Region region, int col, int row) {
    return index_of(col - region.col, row - region.row, region.cols);
}

// Copies a region of a row-major array to one of its own size.
static inline void region_copy(const float *values, int cols, Region region, float *out) {
    for (int row = 0; row < region.rows; row++)
        memcpy(out + index_of(0, row, region.cols),
               values + index_of(region.col, region.row + row, cols),
               (size_t)region.cols * sizeof *out);
}

// What two regions share, which has no columns or rows if that is nothing.
static inline Region region_overlap(Region a, Region b) {
    int col = max_int(a.col, b.col), row = max_int(a.row, b.row);
    int cols = min_int(a.col + a.cols, b.col + b.cols) - col;
    int rows = min_int(a.row + a.rows, b.row + b.rows) - row;
    if (cols <= 0 || rows <= 0)
        return (Region){0};
    return (Region){.col = col, .row = row, .cols = cols, .rows = rows};
}

static inline bool region_holds(Region outer, Region inner) {
    return region_samples(region_overlap(outer, inner)) == region_samples(inner);
}

typedef struct {
    Region first, second;
} Halves;

// Into north and south if it cuts the rows, else into west and east.
static inline Halves region_halve(Region region, bool cuts_rows) {
    Halves halves = {.first = region, .second = region};
    if (cuts_rows) {
        halves.first.rows /= 2;
        halves.second.row += halves.first.rows;
        halves.second.rows -= halves.first.rows;
    } else {
        halves.first.cols /= 2;
        halves.second.col += halves.first.cols;
        halves.second.cols -= halves.first.cols;
    }
    return halves;
}

static inline void fill_with_voids(float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        values[i] = NAN;
}

// For qsort and bsearch.
static inline int compare_doubles(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

// Leaves the values sorted. 0 if there are none.
static inline double median_of(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return count > 0 ? (values[(count - 1) / 2] + values[count / 2]) / 2 : 0;
}
