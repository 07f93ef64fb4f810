// Files that hold several grids by name: NetCDF's variables and GeoPackage's tables.
#include <cpl_string.h>

#include "base/text.h"
#include "formats/gdal/dataset.h"

// As in NETCDF:"./a.nc":z. NULL past the last.
static const char *address_of(GDALDatasetH dataset, int index) {
    return CSLFetchNameValue(GDALGetMetadata(dataset, "SUBDATASETS"),
                             CPLSPrintf("SUBDATASET_%d_NAME", index + 1));
}

static bool list_variables(GDALDatasetH dataset, Paths *names, Error *error) {
    for (const char *address; (address = address_of(dataset, names->count));) {
        const char *colon = strrchr(address, ':');
        if (!paths_add(names, path_name(colon ? colon + 1 : address), error))
            return false;
    }
    return true;
}

static GDALDatasetH open_variable(const Dataset *file, int index, const char *const *options,
                                  Error *error) {
    GDALDatasetH variable = gdal_open(address_of(file->dataset, index), file->driver, options);
    if (!variable)
        gdal_check(false, "is damaged or cut off", error);
    return variable;
}

// A number alone counts the bands of the likeliest variable if that has several, as its times. If
// it has one, the number counts the variables.
static GDALDatasetH open_chosen(Source *source, const Paths *names, Band *band,
                                const char *const *options, Error *error) {
    const Dataset *file = source->state;
    int index = band_likeliest(names);
    if (!*band->name) {
        GDALDatasetH likeliest = open_variable(file, index, options, error);
        if (!likeliest || band->number == 0 || GDALGetRasterCount(likeliest) > 1) {
            band_notice(names, index, "variable", &source->notices);
            return likeliest;
        }
        GDALClose(likeliest);
    }
    if (!band_find(band, names, "variable", &index, error))
        return NULL;
    *band = (Band){.number = *band->name ? band->number : 0};
    return open_variable(file, index, options, error);
}

// A file with one variable opens as that variable, which may still be asked for by name.
static bool is_only_variable(GDALDatasetH dataset, const char *name) {
    const char *own = GDALGetMetadataItem(GDALGetRasterBand(dataset, 1), "NETCDF_VARNAME", NULL);
    if (!own)
        own = GDALGetMetadataItem(dataset, "IDENTIFIER", NULL);
    return own && text_same(own, name);
}

bool variable_choose(Source *source, Dataset *dataset, Band *band, const char *const *options,
                     Error *error) {
    if (GDALGetRasterCount(dataset->dataset) > 0) {
        if (is_only_variable(dataset->dataset, band->name))
            *band = (Band){.number = band->number};
        return true;
    }
    Paths names = {0};
    bool ok = list_variables(dataset->dataset, &names, error);
    if (ok && names.count > 0) {
        GDALDatasetH variable = open_chosen(source, &names, band, options, error);
        GDALClose(dataset->dataset);
        dataset->dataset = variable;
        ok = variable != NULL;
    }
    paths_free(&names);
    return ok;
}
