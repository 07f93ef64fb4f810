// Files that hold several grids by name: NetCDF's variables and GeoPackage's tables. GDAL calls
// them subdatasets.
#include <cpl_string.h>

#include "base/text.h"
#include "formats/gdal/dataset.h"

// As in NETCDF:"./a.nc":z. NULL past the last.
static const char *address_of(GDALDatasetH file, int index) {
    return CSLFetchNameValue(GDALGetMetadata(file, "SUBDATASETS"),
                             CPLSPrintf("SUBDATASET_%d_NAME", index + 1));
}

static bool list_variables(GDALDatasetH file, Paths *names, Error *error) {
    for (const char *address; (address = address_of(file, names->count));) {
        const char *colon = strrchr(address, ':');
        if (!paths_add(names, path_name(colon ? colon + 1 : address), error))
            return false;
    }
    return true;
}

// It also becomes the one that further handles open.
static GDALDatasetH open_variable(Dataset *dataset, int index, Error *error) {
    Handles *handles = &dataset->handles;
    handles->name = path_of(address_of(dataset_header(dataset), index));
    GDALDatasetH variable = gdal_open(handles->name.text, handles->driver, handles->options);
    if (!variable)
        gdal_fail("is damaged or cut off", error);
    return variable;
}

// A number alone counts the bands of the likeliest variable if that has several, as its times. If
// it has one, the number counts the variables.
static GDALDatasetH open_chosen(Source *source, const Paths *names, Band *band, Error *error) {
    int index = band_likeliest(names);
    if (!*band->name) {
        GDALDatasetH likeliest = open_variable(source->state, index, error);
        if (!likeliest || band->number == 0 || GDALGetRasterCount(likeliest) > 1) {
            band_notice(names, index, "variable", &source->notices);
            return likeliest;
        }
        GDALClose(likeliest);
    }
    if (!band_find(band, names, "variable", &index, error))
        return NULL;
    *band = (Band){.number = *band->name ? band->number : 0};
    return open_variable(source->state, index, error);
}

// A file with one variable opens as that variable, which may still be asked for by name.
static bool is_only_variable(GDALDatasetH file, const char *name) {
    const char *own = GDALGetMetadataItem(GDALGetRasterBand(file, 1), "NETCDF_VARNAME", NULL);
    if (!own)
        own = GDALGetMetadataItem(file, "IDENTIFIER", NULL);
    return own && text_same(own, name);
}

bool variable_choose(Source *source, Band *band, Error *error) {
    Dataset *dataset = source->state;
    GDALDatasetH file = dataset_header(dataset);
    if (GDALGetRasterCount(file) > 0) {
        if (is_only_variable(file, band->name))
            *band = (Band){.number = band->number};
        return true;
    }
    Paths names = {0};
    bool ok = list_variables(file, &names, error);
    if (ok && names.count > 0) {
        GDALDatasetH variable = open_chosen(source, &names, band, error);
        GDALClose(file);
        dataset->handles.items[0].dataset = variable;
        ok = variable != NULL;
    }
    paths_free(&names);
    return ok;
}
