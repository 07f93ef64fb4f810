// Each gap between neighbouring values is a guess at the step. A guess numbers the lines, a least
// squares fit gives the true step, and the fit must leave every value close to its line.
#include "formats/text/spacing.h"

#include "base/maths.h"
#include "base/memory.h"

// In steps: the most that rounding may have moved a value, and the error of one written in full.
static const double MOST_MISFIT = 0.25;
static const double EXACT = 1e-6;

// In steps: values that miss a line by less than this differ only by noise.
static const double NOISE = 1e-3;

// Gaps that differ by less than this factor would make the same guess.
static const double GUESS_RATIO = 1.2;

// With fewer of its lines in use, a fit may have found the last decimal place and not the grid.
static const double LEAST_OCCUPANCY = 0.1;

static void sort_and_merge(Coordinates *coordinates) {
    double *values = coordinates->values;
    qsort(values, coordinates->count, sizeof *values, compare_doubles);
    size_t kept = 1;
    for (size_t i = 1; i < coordinates->count; i++)
        if (values[i] != values[kept - 1])
            values[kept++] = values[i];
    coordinates->count = kept;
    coordinates->sorted = kept;
}

bool coordinates_add(Coordinates *coordinates, double value, Error *error) {
    if (coordinates->sorted > 0 &&
        bsearch(&value, coordinates->values, coordinates->sorted, sizeof value, compare_doubles))
        return true;
    if (!reserve(&coordinates->values, &coordinates->capacity, coordinates->count + 1, sizeof value,
                 error))
        return false;
    coordinates->values[coordinates->count++] = value;
    if (coordinates->count > 2 * coordinates->sorted)
        sort_and_merge(coordinates);
    return true;
}

void coordinates_free(Coordinates *coordinates) {
    free(coordinates->values);
    *coordinates = (Coordinates){0};
}

typedef struct {
    Spacing spacing;
    double lines_used;
} Fit;

static double misfit_of(const Coordinates *coordinates, Spacing spacing) {
    double most = 0;
    for (size_t i = 0; i < coordinates->count; i++) {
        double line = (coordinates->values[i] - spacing.first) / spacing.step;
        most = fmax(most, fabs(line - clamp(round(line), 0, spacing.lines - 1)));
    }
    return most;
}

// The sums of a least squares fit of a straight line, y = intercept + slope * x.
typedef struct {
    double count, x, y, xx, xy;
} LineSums;

static void add_to_sums(LineSums *sums, double x, double y) {
    sums->count++;
    sums->x += x;
    sums->y += y;
    sums->xx += x * x;
    sums->xy += x * y;
}

// The step is refined as the lines are counted, so that it is good enough to cross a wide gap.
static Fit fit_from_guess(const Coordinates *coordinates, double step) {
    const double *values = coordinates->values;
    double line = 0;
    double lines_used = 1;
    LineSums sums = {.count = 1}; // the first value has offset 0, on line 0
    for (size_t i = 1; i < coordinates->count; i++) {
        double steps = round((values[i] - values[i - 1]) / step);
        double offset = values[i] - values[0];
        line += steps;
        if (steps > 0)
            lines_used++;
        if (line >= 4)
            step = offset / line;
        add_to_sums(&sums, line, offset);
    }
    // Values that are exact keep the step between their ends, which a fit would blur.
    Spacing spacing = {.first = values[0],
                       .step = (values[coordinates->count - 1] - values[0]) / line,
                       .lines = line + 1};
    if (misfit_of(coordinates, spacing) > EXACT) {
        spacing.step =
            (sums.count * sums.xy - sums.x * sums.y) / (sums.count * sums.xx - sums.x * sums.x);
        spacing.first += (sums.y - spacing.step * sums.x) / sums.count;
    }
    spacing.misfit = isnormal(spacing.step) ? misfit_of(coordinates, spacing) : INFINITY;
    return (Fit){.spacing = spacing, .lines_used = lines_used};
}

// The narrowest gap that is wider than this, or infinity.
static double next_gap(const Coordinates *coordinates, double after) {
    double least = INFINITY;
    for (size_t i = 1; i < coordinates->count; i++) {
        double gap = coordinates->values[i] - coordinates->values[i - 1];
        if (gap > after)
            least = fmin(least, gap);
    }
    return least;
}

static bool is_better(const Fit *coarser, const Fit *finer) {
    if (coarser->lines_used == finer->lines_used)
        return finer->spacing.misfit > EXACT;
    // It takes values for one line that the finer fit kept apart. That is right if they differ by
    // noise, but two patches of ground far apart would also become two lines.
    bool is_noise = coarser->lines_used > 2 || coarser->spacing.misfit < NOISE;
    return is_noise && finer->lines_used < LEAST_OCCUPANCY * finer->spacing.lines;
}

bool spacing_fit(Coordinates *coordinates, Spacing *spacing) {
    sort_and_merge(coordinates);
    if (coordinates->count == 1) {
        *spacing = (Spacing){.first = coordinates->values[0], .step = 1, .lines = 1};
        return true;
    }
    Fit best = {0};
    bool is_found = false;
    double gap = next_gap(coordinates, 0);
    while (gap < INFINITY) {
        Fit fit = fit_from_guess(coordinates, gap);
        if (fit.spacing.misfit <= MOST_MISFIT && (!is_found || is_better(&fit, &best))) {
            best = fit;
            is_found = true;
        }
        gap = next_gap(coordinates, GUESS_RATIO * gap);
    }
    *spacing = best.spacing;
    return is_found;
}
