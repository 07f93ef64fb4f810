#include "io/crs.h"

#include <gdal_alg.h>
#include <ogr_srs_api.h>

#include "base/memory.h"
#include "io/gdal/setup.h"

enum { BATCH = 1024 };

static const double TOLERANCE_SAMPLES = 1e-3;

struct Reprojection {
    void *transformer;
};

bool crs_agree(const Crs *a, const Crs *b) {
    if (!a->wkt || !b->wkt)
        return true;
    static const char *const loosely[] = {"IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES",
                                          "CRITERION=EQUIVALENT_EXCEPT_AXIS_ORDER_GEOGCRS", NULL};
    OGRSpatialReferenceH first = OSRNewSpatialReference(a->wkt),
                         second = OSRNewSpatialReference(b->wkt);
    bool same = first && second && OSRIsSameEx(first, second, loosely);
    OSRRelease(first);
    OSRRelease(second);
    return same;
}

Reprojection *reprojection_create(const Georef *from, const Georef *to, Error *error) {
    gdal_start();
    double t[2][6];
    for (int i = 0; i < 2; i++) {
        const Affine *a = i ? &to->to_map : &from->to_map;
        const double terms[6] = {a->origin.x, a->per_col.x, a->per_row.x,
                                 a->origin.y, a->per_col.y, a->per_row.y};
        for (int k = 0; k < 6; k++)
            t[i][k] = terms[k];
    }
    Reprojection *reprojection = allocate(1, sizeof *reprojection, error);
    void *exact = reprojection
                      ? GDALCreateGenImgProjTransformer3(from->crs.wkt, t[0], to->crs.wkt, t[1])
                      : NULL;
    if (!exact) {
        if (reprojection)
            gdal_check(false, "cannot be brought into the first map's coordinate system", error);
        free(reprojection);
        return NULL;
    }
    reprojection->transformer =
        GDALCreateApproxTransformer(GDALGenImgProjTransform, exact, TOLERANCE_SAMPLES);
    GDALApproxTransformerOwnsSubtransformer(reprojection->transformer, TRUE);
    return reprojection;
}

void reprojection_free(Reprojection *reprojection) {
    if (reprojection)
        GDALDestroyApproxTransformer(reprojection->transformer);
    free(reprojection);
}

void reprojection_apply(Reprojection *reprojection, double *cols, double *rows, int count) {
    for (int first = 0; first < count; first += BATCH) {
        int size = min_int(BATCH, count - first), succeeded[BATCH] = {0};
        double heights[BATCH] = {0};
        GDALApproxTransform(reprojection->transformer, FALSE, size, cols + first, rows + first,
                            heights, succeeded);
        for (int i = 0; i < size; i++)
            if (!succeeded[i] || !isfinite(cols[first + i] + rows[first + i]))
                cols[first + i] = rows[first + i] = NAN;
    }
    gdal_forget();
}
