#include "formats/markers.h"

#include "base/maths.h"
#include "base/memory.h"

// No height in any unit comes near this. Beyond it lie 1e20, 9.97e36, 1.7e38 and 3.4e38.
static const float HUGE_MARKER = 1e10F;

// A lone value of no customary kind is suspect only if it is this far from the rest, in the file's
// unit. Closer, it is more likely a pit or a mound in a made-up map.
static const double LEAST_LONE_GAP = 10;

// Among fewer samples than this, wide gaps are ordinary.
enum { FEW_SAMPLES = 100 };

// Of the span of the rest: the gap at which a customary value, or a rim of zeros, is suspect.
static const double SUSPECT_GAP = 0.1;

// A rim takes up at least this share of a map, and this many samples.
static const double LEAST_RIM_SHARE = 0.01, LEAST_RIM_SAMPLES = 8;

bool marker_is_customary(float value) {
    static const float customary[] = {
        -999,           -999.25F,  -999.9F,       -999.99F,     -8888,  -9998,    -9999,
        -9999.9F,       -9999.99F, -10000,        -32766,       -32767, -32768,   -88888,
        -99999,         -99999.9F, -100000,       -999999,      -1e6F,  -9999999, -99999999.0F,
        -2147483648.0F, 9999,      9999.9F,       32767,        65535,  99999,    999999,
        1e6F,           9999999,   2147483648.0F, 4294967296.0F};
    for (int i = 0; i < COUNT_OF(customary); i++)
        if (value == customary[i])
            return true;
    return fabsf(value) >= HUGE_MARKER;
}

// `sign` turns the end's values into the map's.
static int count_customary(const RangeEnd *end, float sign) {
    int count = 0;
    while (count < end->count && marker_is_customary(sign * end->values[count]))
        count++;
    return count;
}

// The gap between one of an end's values and the next one inward.
static double gap_inside(const RangeEnd *end, int index) {
    return (double)end->values[index + 1] - end->values[index];
}

// The ground starts as the values that are not customary, and grows outward to take in those that
// are but lie near it. A file may have several markers, as when it was mosaicked or reprojected.
Markers markers_find(const Extremes *extremes) {
    const RangeEnd *low = &extremes->low, *high = &extremes->negated_high;
    int below = count_customary(low, 1);
    int above = count_customary(high, -1);
    Markers markers = {0};
    if (below == low->count || above == high->count)
        return markers;
    for (;;) {
        double span = -(double)high->values[above] - low->values[below];
        if (below > 0 && gap_inside(low, below - 1) <= span)
            below--;
        else if (above > 0 && gap_inside(high, above - 1) <= span)
            above--;
        else
            break;
    }
    for (int i = 0; i < below; i++)
        markers.values[markers.count++] = low->values[i];
    markers.count_below = below;
    for (int i = 0; i < above; i++)
        markers.values[markers.count++] = -high->values[i];
    return markers;
}

VECTORISED static void keep_between(float low, float high, float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        values[i] = ((values[i] > low) & (values[i] < high)) ? values[i] : NAN;
}

void markers_apply(const Markers *markers, float *values, size_t count) {
    if (markers->count == 0)
        return;
    int below = markers->count_below;
    float low = below > 0 ? markers->values[below - 1] : -INFINITY;
    float high = markers->count > below ? markers->values[markers->count - 1] : INFINITY;
    keep_between(low, high, values, count);
}

static bool is_suspect(const RangeEnd *end, float sign, const RangeEnd *other, size_t samples) {
    float value = sign * end->values[0];
    if (end->count == 1 || fabsf(value) >= HUGE_MARKER)
        return marker_is_customary(value);
    double gap = gap_inside(end, 0);
    double span = -(double)other->values[0] - end->values[1];
    if (marker_is_customary(value))
        return gap > SUSPECT_GAP * span || marker_is_customary(sign * end->values[1]);
    double least_rim = fmax(LEAST_RIM_SHARE * (double)samples, LEAST_RIM_SAMPLES);
    if (value == 0 && (double)end->counts[0] >= least_rim)
        return span > 0 ? gap > SUSPECT_GAP * span : gap >= LEAST_LONE_GAP;
    double spans = samples < FEW_SAMPLES ? 10 : 1;
    return span > 0 && gap > spans * span && gap >= LEAST_LONE_GAP;
}

bool markers_find_suspect(const Extremes *extremes, float *suspect) {
    const RangeEnd *low = &extremes->low, *high = &extremes->negated_high;
    if (low->count == 0)
        return false;
    *suspect = low->values[0];
    if (is_suspect(low, 1, high, extremes->samples))
        return true;
    *suspect = -high->values[0];
    return is_suspect(high, -1, low, extremes->samples);
}
