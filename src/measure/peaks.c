#include "measure/peaks.h"

typedef struct {
    const Grid *grid;
    Peak slots[DIFFERENCE_SLOTS][PEAK_KINDS];
} PeakSearch;

static double from_middle(const Grid *grid, Peak peak) {
    return hypot(grid_x(grid, peak.col), grid_z(grid, peak.row));
}

static void keep_greater(const Grid *grid, Peak *best, Peak rival) {
    double size_m = fabs(rival.change_m), best_m = fabs(best->change_m);
    if (size_m > best_m ||
        (size_m == best_m && from_middle(grid, rival) < from_middle(grid, *best)))
        *best = rival;
}

static bool search_block(void *context, const DifferenceBlock *block, Error *error) {
    (void)error;
    PeakSearch *search = context;
    Region region = block->region;
    const float *d = block->d;
    for (int row = region.row; row < region.row + region.rows; row++)
        for (int col = region.col; col < region.col + region.cols; col++, d++)
            if (*d < 0 || *d > 0)
                keep_greater(search->grid, &search->slots[block->slot][*d > 0],
                             (Peak){.change_m = *d, .col = col, .row = row});
    return true;
}

bool peaks_find(Peak peaks[PEAK_KINDS], const Pair *pair, Progress *progress, Error *error) {
    PeakSearch search = {.grid = &pair->terrain->grid};
    DifferenceVisitor visitor = {.stage = "Searching", .visit = search_block, .context = &search};
    bool ok = difference_visit(pair, &visitor, progress, error);
    for (PeakKind kind = 0; kind < PEAK_KINDS; kind++) {
        peaks[kind] = (Peak){0};
        for (int slot = 0; slot < DIFFERENCE_SLOTS; slot++)
            keep_greater(search.grid, &peaks[kind], search.slots[slot][kind]);
    }
    return ok;
}
