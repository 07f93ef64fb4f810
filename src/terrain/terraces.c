// Rounding leaves a mean square error of a twelfth of a step squared. So the ground is blurred at
// ever wider scales, by Holschneider's "à trous" cascade, and each blur is taken only where it
// misses the stored values by about that much: Morozov's discrepancy principle, applied locally.
// Plains are smoothed over some fifty samples, and crags hardly at all.
#include "terrain/terraces.h"

#include "base/memory.h"

// Finding the step

// 8-bit maps are widened to 16 by the first two, and whole metres are often saved as floats.
static const float STEP_SIZES[] = {257, 256, 1};
enum { WIDENED_STEPS = 1 << 0 | 1 << 1, WHOLE_STEP = 1 << 2 };

enum { CHECKED_AT_ONCE = 1024 };

Steps steps_possible(const Source *source, ColourCode colour_code) {
    if (source_has_floats(source))
        return WHOLE_STEP;
    return source->white == UINT16_MAX && colour_code == COLOUR_LUMA ? WIDENED_STEPS : 0;
}

// Voids pass, and so do the huge numbers that mark them.
VECTORISED static bool are_multiples(const float *values, size_t count, float step) {
    int is_off = 0;
    for (size_t i = 0; i < count; i++) {
        float value = fabsf(values[i]) < 1e9F ? values[i] : 0;
        is_off |= (float)(int)(value / step) * step != value;
    }
    return !is_off;
}

Steps steps_kept(Steps steps, const float *values, size_t count) {
    for (size_t first = 0; steps != 0 && first < count; first += CHECKED_AT_ONCE) {
        size_t run = count - first < CHECKED_AT_ONCE ? count - first : CHECKED_AT_ONCE;
        for (int i = 0; i < COUNT_OF(STEP_SIZES); i++)
            if ((steps >> i & 1U) && !are_multiples(values + first, run, STEP_SIZES[i]))
                steps &= ~(1U << i);
    }
    return steps;
}

// Level ground fits any step by chance, and floats that are all 0 or 1 are a mask.
double steps_largest(Steps steps, const Source *source, ColourCode colour_code, Range range) {
    bool is_mask = source_has_floats(source) && range.low == 0 && range.high == 1;
    for (int i = 0; i < COUNT_OF(STEP_SIZES); i++)
        if ((steps >> i & 1U) && range.low < range.high && !is_mask)
            return STEP_SIZES[i];
    return source_has_floats(source) ? 0 : colour_code_step(colour_code);
}

// Smoothing

enum { WIDEST_SPACING = 16 };

// Mean square misfits, in steps: a blur is taken in full up to the first, and not from the second.
static const float EXPLAINED = 0.06F, UNEXPLAINED = 0.12F;

// Five taps, so many samples apart. These are the weights of the inner and the outer pair.
typedef struct {
    int spacing;
    float inner, outer;
} Kernel;

static Kernel binomial(int spacing) {
    return (Kernel){.spacing = spacing, .inner = 1.0F / 4};
}

// It leaves a parabola as it is, and so rounds off creases without flattening hills.
static Kernel fairing(int spacing) {
    return (Kernel){.spacing = spacing, .inner = 1.0F / 4, .outer = -1.0F / 16};
}

// Adds a share of the second differences between samples so far apart in the arrays. A pair with a
// void in it is left out whole, which keeps a plane a plane.
VECTORISED static void add_bends(const float *restrict in, size_t count, size_t apart, float weight,
                                 float *restrict out) {
    for (size_t i = apart; i + apart < count; i++) {
        float bend = (in[i - apart] - in[i]) + (in[i + apart] - in[i]);
        out[i] += isnan(bend) ? 0 : weight * bend;
    }
}

static void filter_line(const float *in, size_t count, size_t stride, Kernel kernel, float *out) {
    size_t apart = stride * (size_t)kernel.spacing;
    memcpy(out, in, count * sizeof *out);
    add_bends(in, count, apart, kernel.inner, out);
    if (kernel.outer != 0)
        add_bends(in, count, 2 * apart, kernel.outer, out);
}

typedef struct {
    size_t cols, count;
    const float *stored;
    float step;
    float *smooth, *blurred, *misfit, *spare;
} Smoothing;

// `in` may be `out`.
static void filter(const Smoothing *work, const float *in, Kernel kernel, float *out) {
    for (size_t start = 0; start < work->count; start += work->cols)
        filter_line(in + start, work->cols, 1, kernel, work->spare + start);
    filter_line(work->spare, work->count, work->cols, kernel, out);
}

VECTORISED static void blur_where_explained(const Smoothing *work, int spacing) {
    float *smooth = work->smooth, *misfit = work->misfit;
    const float *blurred = work->blurred, *stored = work->stored;
    float per_step = 1 / work->step;
    filter(work, work->smooth, binomial(spacing), work->blurred);
    for (size_t i = 0; i < work->count; i++) {
        float steps = (blurred[i] - stored[i]) * per_step;
        misfit[i] = steps * steps;
    }
    filter(work, misfit, binomial(spacing), misfit);
    filter(work, misfit, binomial(max_int(spacing / 2, 1)), misfit);
    for (size_t i = 0; i < work->count; i++) {
        float share = (UNEXPLAINED - misfit[i]) * (1 / (UNEXPLAINED - EXPLAINED));
        smooth[i] += clamp_float(share, 0, 1) * (blurred[i] - smooth[i]);
    }
}

VECTORISED static void fair_within_bounds(const Smoothing *work, int spacing, Range range) {
    float *smooth = work->smooth;
    const float *stored = work->stored;
    float half = work->step / 2;
    filter(work, smooth, fairing(spacing), smooth);
    for (size_t i = 0; i < work->count; i++) {
        float within = clamp_float(smooth[i], range.low, range.high);
        smooth[i] = clamp_float(within, stored[i] - half, stored[i] + half); // NaN for a void
    }
}

bool terraces_remove(float *values, int cols, int rows, float step, Range range, Error *error) {
    size_t count = area_of(cols, rows);
    float *planes = allocate(count, 4 * sizeof *planes, error);
    if (!planes)
        return false;
    memcpy(planes, values, count * sizeof *planes);
    Smoothing work = {.cols = (size_t)cols,
                      .count = count,
                      .stored = planes,
                      .step = step,
                      .smooth = values,
                      .blurred = planes + count,
                      .misfit = planes + 2 * count,
                      .spare = planes + 3 * count};
    for (int spacing = 1; spacing <= WIDEST_SPACING; spacing *= 2)
        blur_where_explained(&work, spacing);
    fair_within_bounds(&work, 2, range);
    fair_within_bounds(&work, 1, range);
    free(planes);
    return true;
}
