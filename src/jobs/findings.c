#include "jobs/findings.h"

#include "base/memory.h"

Findings *measurements_find(const Measurements *measurements, MapPair maps) {
    for (size_t i = 0; i < measurements->count; i++)
        if (map_pair_same(measurements->pairs[i].maps, maps))
            return &measurements->pairs[i];
    return NULL;
}

Findings *measurements_add(Measurements *measurements, MapPair maps, Error *error) {
    Findings *findings = measurements_find(measurements, maps);
    if (findings)
        return findings;
    if (!reserve(&measurements->pairs, &measurements->capacity, measurements->count + 1,
                 sizeof *findings, error))
        return NULL;
    findings = &measurements->pairs[measurements->count++];
    *findings = (Findings){.maps = maps};
    return findings;
}

void measurements_free(Measurements *measurements) {
    for (size_t i = 0; i < measurements->count; i++)
        comparison_free(&measurements->pairs[i].comparison);
    free(measurements->pairs);
    *measurements = (Measurements){0};
}
