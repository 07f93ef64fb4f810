#include "terrain/extent.h"

#include <stdlib.h>

#include "formats/crs.h"

enum { PROBES = 33 }; // a side: reprojection bends edges, so the corners are not enough

// In samples: what rounding may cost a coordinate that was meant to be on the lattice.
static const double SLACK = 1e-5;

static Extent overlap_on_plane(Extent a, Extent b) {
    return (Extent){.low = {fmax(a.low.x, b.low.x), fmax(a.low.y, b.low.y)},
                    .high = {fmin(a.high.x, b.high.x), fmin(a.high.y, b.high.y)}};
}

static double width_of(Extent extent) {
    return extent.high.x - extent.low.x;
}

static Extent shifted(Extent extent, double cols) {
    extent.low.x += cols;
    extent.high.x += cols;
    return extent;
}

// On the turn round the globe that is nearest to another.
static Extent turned_toward(Extent extent, Extent other, double period) {
    double middle = (extent.low.x + extent.high.x) / 2;
    return shifted(extent, turns_toward(middle, (other.low.x + other.high.x) / 2, period));
}

// The bounds of what lies in `other` too, on this or the next turn round the globe either way.
static Extent shared_part(Extent own, Extent other, double period) {
    Extent bounds = overlap_on_plane(own, other);
    bounds.low.x = INFINITY;
    bounds.high.x = -INFINITY;
    for (int turn = -1; turn <= 1; turn++) {
        Extent piece = overlap_on_plane(own, shifted(other, turn * period));
        if (piece.low.x > piece.high.x)
            continue;
        bounds.low.x = fmin(bounds.low.x, piece.low.x);
        bounds.high.x = fmax(bounds.high.x, piece.high.x);
    }
    return bounds;
}

// On a globe two extents can meet at both ends. Seen from one of them the pieces may be joined, as
// when a survey crosses the edge of a world map; if not, the ground between them is void.
Extent extent_overlap(Extent a, Extent b, double period) {
    if (period == 0 || isinf(a.low.x) || isinf(b.low.x))
        return overlap_on_plane(a, b);
    b = turned_toward(b, a, period);
    Extent from_a = shared_part(a, b, period);
    Extent from_b = shared_part(b, a, period);
    return width_of(from_b) < width_of(from_a) - 0.5 ? from_b : from_a;
}

// No ground is in it twice, so on a globe it is at most one turn wide.
Extent extent_union(Extent a, Extent b, double period) {
    if (extent_is_empty(a) || extent_is_empty(b))
        return extent_is_empty(a) ? b : a;
    if (isfinite(a.low.x) && isfinite(b.low.x))
        b = turned_toward(b, a, period);
    Extent both = a;
    extent_add(&both, b.low.x, b.low.y);
    extent_add(&both, b.high.x, b.high.y);
    if (period > 0 && width_of(both) > period - 0.5) {
        Extent anchor = isinf(a.low.x) ? b : a;
        double west = (anchor.low.x + anchor.high.x - (period - 1)) / 2;
        if (isfinite(west)) {
            both.low.x = round(west);
            both.high.x = round(west) + period - 0.5;
        }
    }
    return both;
}

bool extent_snap_inward(Extent *extent) {
    extent->low = (Xy){ceil(extent->low.x - SLACK), ceil(extent->low.y - SLACK)};
    extent->high = (Xy){floor(extent->high.x + SLACK), floor(extent->high.y + SLACK)};
    return extent->high.x > extent->low.x && extent->high.y > extent->low.y;
}

// Reprojection puts every column on one turn, which cuts a map that crosses its end in two. The
// map is what is left of the turn without the widest gap between its columns. With no wide gap it
// goes right round.
static void unwrap(Extent *extent, double *cols, int count, double period) {
    qsort(cols, (size_t)count, sizeof *cols, compare_doubles);
    double widest = period - (cols[count - 1] - cols[0]);
    for (int i = 1; i < count; i++)
        if (cols[i] - cols[i - 1] > widest) {
            widest = cols[i] - cols[i - 1];
            extent->low.x = cols[i];
            extent->high.x = cols[i - 1] + period;
        }
    if (widest <= period / 8) {
        extent->low.x = -INFINITY;
        extent->high.x = INFINITY;
    }
}

static Xy probe_of(const Source *source, int index) {
    div_t place = div(index, PROBES);
    return (Xy){(source->cols - 1.0) * place.rem / (PROBES - 1),
                (source->rows - 1.0) * place.quot / (PROBES - 1)};
}

static bool extent_reprojected(const Source *source, const Georef *lattice, Extent *extent,
                               Error *error) {
    Reprojection *reprojection = reprojection_create(&source->georef, lattice, error);
    if (!reprojection)
        return false;
    double cols[PROBES * PROBES];
    int count = 0;
    for (int i = 0; i < PROBES * PROBES; i++) {
        Xy at = probe_of(source, i);
        reprojection_apply(reprojection, &at.x, &at.y, 1);
        if (isnan(at.x))
            continue;
        cols[count++] = at.x;
        extent_add(extent, at.x, at.y);
    }
    reprojection_free(reprojection);
    if (count > 0 && lattice_period(lattice) > 0)
        unwrap(extent, cols, count, lattice_period(lattice));
    return true;
}

bool extent_of_map(const Source *source, const Georef *lattice, Extent *extent, Error *error) {
    *extent = NOWHERE;
    if (!crs_agree(&source->georef.crs, &lattice->crs))
        return extent_reprojected(source, lattice, extent, error);
    Affine from_map = affine_invert(&lattice->to_map);
    for (int corner = 0; corner < 4; corner++) {
        Xy sample = {corner & 1 ? source->cols - 1 : 0, corner & 2 ? source->rows - 1 : 0};
        Xy at = affine_apply(&from_map, affine_apply(&source->georef.to_map, sample));
        extent_add(extent, at.x, at.y);
    }
    return true;
}
