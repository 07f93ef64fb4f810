// What a NetCDF variable's dimensions say of its place, which GDAL's raster view leaves out: their
// unit, where there is no CRS, and that x is the slower of the two, as MATLAB and R often save it.
#include "base/text.h"
#include "io/gdal/dataset.h"

typedef struct {
    Role role;
    bool is_degrees;
    double unit_m; // 0 or NaN if it is no length
} Dimension;

static Dimension describe(GDALDimensionH handle) {
    const char *type = GDALDimensionGetType(handle);
    Dimension dimension = {.role = name_meaning(GDALDimensionGetName(handle)).role};
    if (strcmp(type, GDAL_DIM_TYPE_HORIZONTAL_X) == 0)
        dimension.role = ROLE_X;
    if (strcmp(type, GDAL_DIM_TYPE_HORIZONTAL_Y) == 0)
        dimension.role = ROLE_Y;
    GDALMDArrayH coordinates = GDALDimensionGetIndexingVariable(handle);
    if (coordinates) {
        dimension.is_degrees = text_starts_with(GDALMDArrayGetUnit(coordinates), "degree");
        dimension.unit_m = unit_from_name(GDALMDArrayGetUnit(coordinates));
        GDALMDArrayRelease(coordinates);
    }
    return dimension;
}

// The last two are the raster's rows and columns. They stay as they are if they cannot be found.
static void find_dimensions(const char *name, const Dataset *dataset, Dimension *rows,
                            Dimension *cols) {
    const char *variable = GDALGetMetadataItem(dataset->bands[0], "NETCDF_VARNAME", NULL);
    GDALDatasetH file = GDALOpenEx(name, GDAL_OF_MULTIDIM_RASTER | GDAL_OF_RASTER | GDAL_OF_VECTOR,
                                   (const char *[]){dataset->driver->name, NULL}, NULL, NULL);
    GDALGroupH root = file ? GDALDatasetGetRootGroup(file) : NULL;
    GDALMDArrayH array =
        root && variable ? GDALGroupResolveMDArray(root, variable, "/", NULL) : NULL;
    if (array) {
        size_t count = 0;
        GDALDimensionH *dimensions = GDALMDArrayGetDimensions(array, &count);
        if (count >= 2) {
            *rows = describe(dimensions[count - 2]);
            *cols = describe(dimensions[count - 1]);
        }
        GDALReleaseDimensions(dimensions, count);
        GDALMDArrayRelease(array);
    }
    if (root)
        GDALGroupRelease(root);
    if (file)
        GDALClose(file);
    gdal_forget();
}

static Xy swapped(Xy p) {
    return (Xy){p.y, p.x};
}

void netcdf_read_dimensions(const char *name, const Dataset *dataset, Georef *georef) {
    if (!georef->is_placed)
        return;
    Dimension rows = {0}, cols = {0};
    find_dimensions(name, dataset, &rows, &cols);
    Affine *to_map = &georef->to_map;
    if (rows.role == ROLE_X && cols.role == ROLE_Y)
        *to_map =
            (Affine){swapped(to_map->origin), swapped(to_map->per_col), swapped(to_map->per_row)};
    if (georef->crs.kind != CRS_NONE)
        return;
    if (rows.is_degrees && cols.is_degrees)
        georef->crs = crs_assumed_degrees();
    else if (cols.unit_m > 0 && cols.unit_m != 1)
        georef->crs = crs_local(cols.unit_m);
}
