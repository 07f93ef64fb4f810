// Places a NetCDF variable by its coordinates, where GDAL's raster view goes wrong or is silent. It
// takes uneven coordinates for even ones, and gives up on even ones that floats have rounded. It
// drops their unit. And it does not see that x is the slower dimension, as MATLAB and R often save.
#include "base/memory.h"
#include "base/text.h"
#include "formats/gdal/dataset.h"

// In cells: how far a coordinate may be from an even spacing, and how far without a notice.
static const double MOST_MISFIT = 0.25, NOTABLE_MISFIT = 0.1;

typedef struct {
    Role role;
    bool is_degrees;
    double unit_m;            // 0 or NaN if it is no length
    double first, last, step; // the step is 0 if it has no coordinates
    double misfit;
} Dimension;

static void read_coordinates(GDALMDArrayH array, Dimension *dimension) {
    size_t count = (size_t)GDALMDArrayGetTotalElementsCount(array);
    if (count < 2 || GDALMDArrayGetDimensionCount(array) != 1)
        return;
    double *values = calloc(count, sizeof *values);
    GDALExtendedDataTypeH type = GDALExtendedDataTypeCreate(GDT_Float64);
    if (values &&
        GDALMDArrayRead(array, (GUInt64[]){0}, &count, NULL, NULL, type, values, NULL, 0)) {
        for (size_t i = 1; dimension->is_degrees && i < count; i++)
            values[i] += turns_toward(values[i], values[i - 1], 360);
        dimension->first = values[0];
        dimension->last = values[count - 1];
        dimension->step = (dimension->last - dimension->first) / (double)(count - 1);
        for (size_t i = 0; isnormal(dimension->step) && i < count; i++)
            dimension->misfit = fmax(dimension->misfit,
                                     fabs((values[i] - values[0]) / dimension->step - (double)i));
    }
    GDALExtendedDataTypeRelease(type);
    free(values);
}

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
        read_coordinates(coordinates, &dimension);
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

static bool check_spacing(double misfit, Notices *notices, Error *error) {
    if (misfit > MOST_MISFIT)
        return fail(error,
                    "its coordinates are not evenly spaced, and lie up to %.2g cells off; resample "
                    "it to an even grid, as with cdo remapbil",
                    misfit);
    if (misfit > NOTABLE_MISFIT)
        notices_add(notices,
                    "its coordinates are up to %.0f%% of a cell off an even spacing, and "
                    "are moved onto it",
                    100 * misfit);
    return true;
}

// GDAL gives the rows from the greatest coordinate down. `factor` turns them into the CRS's unit.
static Affine from_coordinates(const Dimension *rows, const Dimension *cols, double factor) {
    return (Affine){.origin = {factor * cols->first, factor * fmax(rows->first, rows->last)},
                    .per_col = {factor * cols->step, 0},
                    .per_row = {0, -factor * fabs(rows->step)}};
}

static void apply_unit(const Dimension *rows, const Dimension *cols, Georef *georef) {
    Crs *crs = &georef->crs;
    if (crs->kind == CRS_NONE && rows->is_degrees && cols->is_degrees)
        *crs = crs_assumed_degrees();
    else if (crs->kind == CRS_NONE && cols->unit_m > 0 && cols->unit_m != 1)
        *crs = crs_local(cols->unit_m);
    if (crs->kind != CRS_PROJECTED || !(cols->unit_m > 0))
        return;
    // Some versions of GDAL have converted them already.
    Affine converted = from_coordinates(rows, cols, cols->unit_m / crs->unit);
    if (fabs(converted.per_col.x / georef->to_map.per_col.x - 1) > 0.01)
        georef->to_map = converted;
}

bool netcdf_place(Source *source, const Dataset *dataset, const char *name, Error *error) {
    Dimension rows = {0}, cols = {0};
    find_dimensions(name, dataset, &rows, &cols);
    if (!isnormal(rows.step) || !isnormal(cols.step))
        return true;
    if (!check_spacing(fmax(rows.misfit, cols.misfit), &source->notices, error))
        return false;
    Georef *georef = &source->georef;
    if (!georef->is_placed) {
        *georef = (Georef){
            .has_cell = true, .is_placed = true, .to_map = from_coordinates(&rows, &cols, 1)};
        OGRSpatialReferenceH crs = GDALGetSpatialRef(dataset->dataset);
        if (crs && !gdal_read_crs(crs, source, error))
            return false;
    }
    apply_unit(&rows, &cols, georef);
    Affine *to_map = &georef->to_map;
    if (rows.role == ROLE_X && cols.role == ROLE_Y)
        *to_map =
            (Affine){swapped(to_map->origin), swapped(to_map->per_col), swapped(to_map->per_row)};
    return georef_check(georef, error);
}
