// Finds where the sheets of a mosaic lie, and whether they are one map at all. To a user they are
// "tiles".
#include "base/text.h"
#include "formats/crs.h"
#include "formats/formats.h"
#include "formats/mosaic.h"

enum { MOST_NOTICES = 5 };

// In samples: how far a sheet may lie off the lattice, as its corner was rounded.
static const double SLACK = 0.02;

// In samples: how far a sheet may lie from the first, so that any sum of places fits an int.
static const double FARTHEST = 5e8;

// Sheets may share a border. Past this share of one, they are two surveys of the same ground.
static const double MOST_OVERLAP = 0.5;

// The first sheet speaks for all, but a CRS or a datum may come from any, as a .prj is often given
// once.
static bool describe(Source *source, const Sheets *sheets, Error *error) {
    const Source *first = &sheets->items[0].header;
    source->format = first->format;
    source->sample_type = first->sample_type;
    source->channels = first->channels;
    source->black = first->black;
    source->white = first->white;
    source->values = first->values;
    source->scale = first->scale;
    source->offset = first->offset;
    source->unit_m = first->unit_m;
    source->axis = first->axis;
    memcpy(source->unit_name, first->unit_name, sizeof source->unit_name);
    source->block_cols = first->reads_in_parts ? first->block_cols : first->cols;
    source->block_rows = first->reads_in_parts ? first->block_rows : first->rows;
    source->georef = first->georef;
    for (size_t i = 0; i < sheets->count; i++) {
        const Source *header = &sheets->items[i].header;
        if (!*source->vertical_datum)
            memcpy(source->vertical_datum, header->vertical_datum, sizeof source->vertical_datum);
        if (source->georef.crs.kind == CRS_NONE)
            source->georef.crs = header->georef.crs;
    }
    return crs_own(&source->georef.crs, error);
}

// A sheet that names no unit has that of the mosaic's CRS.
static double vertical_unit_m(const Source *header, const Crs *crs) {
    if (isnan(header->unit_m))
        return 0;
    if (header->unit_m != 0)
        return header->unit_m;
    return crs->kind == CRS_PROJECTED ? crs->unit : 1;
}

// What keeps a sheet from being a part of the mosaic, wherever it lies; or NULL.
static const char *difference_from(const Source *whole, const Source *header) {
    const Crs *crs = &whole->georef.crs;
    if (!crs_agree(crs, &header->georef.crs))
        return "CRS";
    double unit_m = vertical_unit_m(whole, crs);
    if (fabs(vertical_unit_m(header, crs) - unit_m) > 1e-5 * unit_m || whole->axis != header->axis)
        return "vertical unit or direction";
    if (*header->vertical_datum && !text_same(header->vertical_datum, whole->vertical_datum))
        return "vertical datum";
    if (whole->channels != header->channels)
        return "colours";
    return NULL;
}

// False if the sheet is not on the lattice.
static bool find_region(const Georef *lattice, const Source *header, Region *region) {
    Affine to_map = header->georef.to_map;
    to_map.origin.x += turns_toward(to_map.origin.x, lattice->to_map.origin.x, lattice->crs.period);
    Affine from_map = affine_invert(&lattice->to_map);
    Affine to_lattice = affine_compose(&from_map, &to_map);
    Xy at = {round(to_lattice.origin.x), round(to_lattice.origin.y)};
    if (!(fabs(at.x) + header->cols < FARTHEST && fabs(at.y) + header->rows < FARTHEST))
        return false;
    const Xy corners[] = {{0, 0}, {header->cols, 0}, {0, header->rows}};
    for (int i = 0; i < 3; i++) {
        Xy place = affine_apply(&to_lattice, corners[i]);
        double east = place.x - (at.x + corners[i].x), south = place.y - (at.y + corners[i].y);
        if (!(fabs(east) <= SLACK && fabs(south) <= SLACK))
            return false;
    }
    *region =
        (Region){.col = (int)at.x, .row = (int)at.y, .cols = header->cols, .rows = header->rows};
    return true;
}

// While the mosaic's origin is still the first sheet's.
static bool place_sheet(const Source *whole, Sheet *sheet, Error *error) {
    const char *difference = difference_from(whole, &sheet->header);
    if (!difference && !find_region(&whole->georef, &sheet->header, &sheet->region))
        difference = "cells, or where those lie";
    if (difference)
        return fail(error,
                    "%s differs from the files before it in its %s, so they are not tiles of one "
                    "map; to compare them, name each, and to join them, use gdalwarp",
                    path_name(sheet->path), difference);
    if (!source_check_size(&sheet->header, error))
        return fail_in(error, path_name(sheet->path));
    return true;
}

// Sets the size and the origin, and counts the sheets' places from that.
static void bound_sheets(Source *source, Sheets *sheets) {
    int west = 0, east = 0;
    int north = 0, south = 0;
    for (size_t i = 0; i < sheets->count; i++) {
        Region region = sheets->items[i].region;
        west = min_int(west, region.col);
        north = min_int(north, region.row);
        east = max_int(east, region.col + region.cols);
        south = max_int(south, region.row + region.rows);
    }
    for (size_t i = 0; i < sheets->count; i++) {
        sheets->items[i].region.col -= west;
        sheets->items[i].region.row -= north;
    }
    source->cols = east - west;
    source->rows = south - north;
    source->georef.to_map.origin = affine_apply(&source->georef.to_map, (Xy){west, north});
}

static bool cover_same_ground(Region a, Region b) {
    Region shared = region_overlap(a, b);
    double smaller = min_double((double)region_samples(a), (double)region_samples(b));
    return (double)region_samples(shared) > MOST_OVERLAP * smaller;
}

static bool check_overlaps(const Sheets *sheets, Error *error) {
    const Sheet *items = sheets->items;
    for (size_t i = 1; i < sheets->count; i++)
        for (size_t j = 0; j < i; j++)
            if (cover_same_ground(items[i].region, items[j].region))
                return fail(error,
                            "%s and %s cover the same ground, so they are not tiles of one map; "
                            "name the one to read, as FOLDER/NAME or FILE.zip/NAME",
                            path_name(items[j].path), path_name(items[i].path));
    return true;
}

static bool gather_files_and_notices(Source *source, const Sheets *sheets, Error *error) {
    int with_notices = 0;
    for (size_t i = 0; i < sheets->count; i++) {
        const Sheet *sheet = &sheets->items[i];
        if (!paths_add_all(&source->files, &sheet->header.files, error))
            return false;
        if (sheet->header.notices.count == 0)
            continue;
        with_notices++;
        if (with_notices <= MOST_NOTICES)
            notices_add_all(&source->notices, path_name(sheet->path), &sheet->header.notices);
    }
    if (with_notices > MOST_NOTICES)
        notices_add(&source->notices, "%d more tiles have notices; `info` on a tile gives its own",
                    with_notices - MOST_NOTICES);
    return true;
}

bool mosaic_lay_out(Source *source, Sheets *sheets, Error *error) {
    if (!describe(source, sheets, error))
        return false;
    for (size_t i = 0; i < sheets->count; i++)
        if (!place_sheet(source, &sheets->items[i], error))
            return false;
    bound_sheets(source, sheets);
    if (!check_overlaps(sheets, error))
        return false;
    return gather_files_and_notices(source, sheets, error);
}
