#include "measure/candidates.h"

#include "terrain/regions.h"

bool candidates_mark(const Candidates *candidates, Region region, uint8_t *marks, Error *error) {
    bool are_given = candidates_are_given(candidates);
    memset(marks, !are_given, region_samples(region));
    if (!are_given && !candidates_have_zones(candidates))
        return true;
    int *scratch = malloc(region_samples(region) * sizeof *scratch);
    if (!scratch)
        return fail_memory(error);
    zones_mark(are_given ? candidates->stable : candidates->zones, region, are_given, marks,
               scratch);
    free(scratch);
    return true;
}

bool candidates_keep(const Candidates *candidates, Region region, float *values, Error *error) {
    if (!candidates_are_given(candidates) && !candidates_have_zones(candidates))
        return true;
    size_t count = region_samples(region);
    uint8_t *marks = malloc(count);
    if (!marks)
        return fail_memory(error);
    bool ok = candidates_mark(candidates, region, marks, error);
    for (size_t i = 0; ok && i < count; i++)
        values[i] = marks[i] ? values[i] : NAN;
    free(marks);
    return ok;
}
