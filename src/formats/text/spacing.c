// Each gap between neighbouring values is a guess at the step. A guess numbers the lines, a least
// squares fit gives the true step, and the fit must leave every value close to its line.
#include "formats/text/spacing.h"

#include "base/maths.h"
#include "base/memory.h"

// In steps: what rounding may have moved a value by, and what it costs a value written in full.
static const double MOST_MISFIT = 0.25, EXACT = 1e-6;

// With fewer of its lines in use, a fit may have found the last decimal place and not the grid.
static const double LEAST_OCCUPANCY = 0.1;

static void sort_and_merge(Coordinates *coordinates) {
    double *values = coordinates->values;
    qsort(values, coordinates->count, sizeof *values, compare_doubles);
    size_t kept = 1;
    for (size_t i = 1; i < coordinates->count; i++)
        if (values[i] != values[kept - 1])
            values[kept++] = values[i];
    coordinates->count = coordinates->sorted = kept;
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

// The step is refined as the lines are counted, so that it is good enough to cross a wide gap.
static Fit fit_from_guess(const Coordinates *coordinates, double step) {
    const double *values = coordinates->values, count = (double)coordinates->count;
    double line = 0, lines_used = 1;
    double sum_line = 0, sum_offset = 0, sum_square = 0, sum_product = 0;
    for (size_t i = 1; i < coordinates->count; i++) {
        double steps = round((values[i] - values[i - 1]) / step), offset = values[i] - values[0];
        line += steps;
        lines_used += steps > 0;
        if (line >= 4)
            step = offset / line;
        sum_line += line;
        sum_offset += offset;
        sum_square += line * line;
        sum_product += line * offset;
    }
    Spacing spacing = {.first = values[0],
                       .step = (values[coordinates->count - 1] - values[0]) / line,
                       .lines = line + 1};
    if (misfit_of(coordinates, spacing) > EXACT) {
        spacing.step = (count * sum_product - sum_line * sum_offset) /
                       (count * sum_square - sum_line * sum_line);
        spacing.first += (sum_offset - spacing.step * sum_line) / count;
    }
    spacing.misfit = isnormal(spacing.step) ? misfit_of(coordinates, spacing) : INFINITY;
    return (Fit){spacing, lines_used};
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
    bool is_noise = coarser->lines_used > 2 || coarser->spacing.misfit < 1e-3;
    return is_noise && finer->lines_used < LEAST_OCCUPANCY * finer->spacing.lines;
}

bool spacing_fit(Coordinates *coordinates, Spacing *spacing) {
    sort_and_merge(coordinates);
    *spacing = (Spacing){.first = coordinates->values[0], .step = 1, .lines = 1};
    Fit best = {0};
    double gap = next_gap(coordinates, 0);
    while (gap < INFINITY) {
        Fit fit = fit_from_guess(coordinates, gap);
        if (fit.spacing.misfit <= MOST_MISFIT && (best.lines_used == 0 || is_better(&fit, &best)))
            best = fit;
        gap = next_gap(coordinates, 1.2 * gap);
    }
    if (best.lines_used > 0)
        *spacing = best.spacing;
    return best.lines_used > 0 || coordinates->count == 1;
}
