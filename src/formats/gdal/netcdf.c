// Places a NetCDF variable by its coordinates, where GDAL's raster view goes wrong or is silent. It
// takes uneven coordinates for even ones, and gives up on even ones that floats have rounded. It
// drops their unit. And it does not see that x is the slower dimension, as MATLAB and R often save.
#include "base/memory.h"
#include "base/text.h"
#include "formats/gdal/dataset.h"

// In cells: how far a coordinate may be from an even spacing, and how far without a notice.
static const double MOST_MISFIT = 0.25, NOTABLE_MISFIT = 0.1;

static const char *const UNREADABLE = "its coordinates cannot be read";

typedef struct {
    Role role;
    bool is_degrees;
    double unit_m;            // 0 or NaN if it is no length
    double first, last, step; // the step is 0 if it has no coordinates
    double misfit;
} Dimension;

// Those that become the raster's.
typedef struct {
    Dimension rows, cols;
} Dimensions;

static void fit_spacing(double *values, size_t count, Dimension *dimension) {
    if (dimension->is_degrees)
        for (size_t i = 1; i < count; i++)
            values[i] += turns_toward(values[i], values[i - 1], 360);
    dimension->first = values[0];
    dimension->last = values[count - 1];
    dimension->step = (dimension->last - dimension->first) / (double)(count - 1);
    if (!isnormal(dimension->step))
        return;
    for (size_t i = 0; i < count; i++) {
        double cells = (values[i] - values[0]) / dimension->step;
        dimension->misfit = fmax(dimension->misfit, fabs(cells - (double)i));
    }
}

static bool holds_numbers(GDALMDArrayH array) {
    GDALExtendedDataTypeH type = GDALMDArrayGetDataType(array);
    bool is_numeric = GDALExtendedDataTypeGetClass(type) == GEDTC_NUMERIC;
    GDALExtendedDataTypeRelease(type);
    return is_numeric;
}

static bool read_coordinates(GDALMDArrayH array, Dimension *dimension, Error *error) {
    dimension->is_degrees = text_starts_with(GDALMDArrayGetUnit(array), "degree");
    dimension->unit_m = unit_from_name(GDALMDArrayGetUnit(array));
    size_t count = (size_t)GDALMDArrayGetTotalElementsCount(array);
    if (count < 2 || GDALMDArrayGetDimensionCount(array) != 1 || !holds_numbers(array))
        return true;
    double *values = allocate(count, sizeof *values, error);
    if (!values)
        return false;
    GDALExtendedDataTypeH type = GDALExtendedDataTypeCreate(GDT_Float64);
    bool ok = GDALMDArrayRead(array, (GUInt64[]){0}, &count, NULL, NULL, type, values, NULL, 0);
    GDALExtendedDataTypeRelease(type);
    if (ok)
        fit_spacing(values, count, dimension);
    else
        gdal_fail(UNREADABLE, error);
    free(values);
    return ok;
}

static bool read_dimension(GDALDimensionH handle, Dimension *dimension, Error *error) {
    const char *type = GDALDimensionGetType(handle);
    dimension->role = name_meaning(GDALDimensionGetName(handle)).role;
    if (strcmp(type, GDAL_DIM_TYPE_HORIZONTAL_X) == 0)
        dimension->role = ROLE_X;
    if (strcmp(type, GDAL_DIM_TYPE_HORIZONTAL_Y) == 0)
        dimension->role = ROLE_Y;
    GDALMDArrayH coordinates = GDALDimensionGetIndexingVariable(handle);
    if (!coordinates)
        return true;
    bool ok = read_coordinates(coordinates, dimension, error);
    GDALMDArrayRelease(coordinates);
    return ok;
}

// A variable's last two are the raster's rows and columns.
static bool read_variable(GDALGroupH root, const char *name, Dimensions *found, Error *error) {
    GDALMDArrayH variable = GDALGroupResolveMDArray(root, name, "/", NULL);
    if (!variable)
        return gdal_fail(UNREADABLE, error);
    size_t count = 0;
    GDALDimensionH *handles = GDALMDArrayGetDimensions(variable, &count);
    bool ok = true;
    if (count >= 2)
        ok = read_dimension(handles[count - 2], &found->rows, error);
    if (ok)
        ok = read_dimension(handles[count - 1], &found->cols, error);
    GDALReleaseDimensions(handles, count);
    GDALMDArrayRelease(variable);
    return ok;
}

// Through GDAL's multidimensional view of the same file.
static bool read_dimensions(const char *name, const Dataset *dataset, Dimensions *found,
                            Error *error) {
    const char *variable = GDALGetMetadataItem(dataset_first_band(dataset), "NETCDF_VARNAME", NULL);
    if (!variable)
        return true;
    gdal_forget();
    GDALDatasetH file = GDALOpenEx(name, GDAL_OF_MULTIDIM_RASTER | GDAL_OF_RASTER | GDAL_OF_VECTOR,
                                   (const char *[]){"netCDF", NULL}, NULL, NULL);
    if (!file)
        return gdal_fail(UNREADABLE, error);
    GDALGroupH root = GDALDatasetGetRootGroup(file);
    bool ok = root ? read_variable(root, variable, found, error) : gdal_fail(UNREADABLE, error);
    GDALGroupRelease(root);
    GDALClose(file);
    gdal_forget();
    return ok;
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
static Affine from_coordinates(const Dimensions *found, double factor) {
    const Dimension *rows = &found->rows, *cols = &found->cols;
    return (Affine){.origin = {factor * cols->first, factor * fmax(rows->first, rows->last)},
                    .per_col = {factor * cols->step, 0},
                    .per_row = {0, -factor * fabs(rows->step)}};
}

static void apply_unit(const Dimensions *found, Georef *georef) {
    Crs *crs = &georef->crs;
    double unit_m = found->cols.unit_m;
    if (crs->kind == CRS_NONE && found->rows.is_degrees && found->cols.is_degrees)
        *crs = crs_assumed_degrees();
    else if (crs->kind == CRS_NONE && unit_m > 0 && unit_m != 1)
        *crs = crs_local(unit_m);
    if (crs->kind != CRS_PROJECTED || !(unit_m > 0))
        return;
    // Some versions of GDAL have converted them already.
    Affine converted = from_coordinates(found, unit_m / crs->unit);
    if (fabs(converted.per_col.x / georef->to_map.per_col.x - 1) > 0.01)
        georef->to_map = converted;
}

static Affine with_axes_swapped(const Affine *a) {
    return (Affine){.origin = {a->origin.y, a->origin.x},
                    .per_col = {a->per_col.y, a->per_col.x},
                    .per_row = {a->per_row.y, a->per_row.x}};
}

bool netcdf_place(Source *source, const char *name, Error *error) {
    Dimensions found = {0};
    if (!read_dimensions(name, source->state, &found, error))
        return false;
    if (!isnormal(found.rows.step) || !isnormal(found.cols.step))
        return true;
    if (!check_spacing(fmax(found.rows.misfit, found.cols.misfit), &source->notices, error))
        return false;
    Georef *georef = &source->georef;
    if (!georef->is_placed) {
        *georef =
            (Georef){.has_cell = true, .is_placed = true, .to_map = from_coordinates(&found, 1)};
        OGRSpatialReferenceH crs = GDALGetSpatialRef(dataset_header(source->state));
        if (crs && !gdal_read_crs(crs, source, error))
            return false;
    }
    apply_unit(&found, georef);
    if (found.rows.role == ROLE_X && found.cols.role == ROLE_Y)
        georef->to_map = with_axes_swapped(&georef->to_map);
    return georef_check(georef, error);
}
