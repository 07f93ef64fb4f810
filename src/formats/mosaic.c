// Each tile is read by its own format's reader, so its voids, scale and checks hold as they would
// for the file alone. Tiles are opened as they are needed, and the least recently used are closed.
#include "formats/mosaic.h"

#include "base/memory.h"
#include "base/text.h"
#include "formats/crs.h"
#include "formats/formats.h"
#include "formats/markers.h"
#include "platform/system.h"

enum { MOST_NOTICES = 5 };

// In samples: how far a tile may lie off the lattice, as its corner was rounded.
static const double SLACK = 0.02;

// Tiles may share a border. Past this share of one, they are two surveys of the same ground.
static const double MOST_OVERLAP = 0.5;

typedef struct {
    Region region;  // in the mosaic
    long last_used; // by the mosaic's count of reads; 0 while it is closed
} Slot;

typedef struct {
    Tiles tiles;
    Slot *slots; // one for each tile
    SourceOptions options;
    int open_count, most_open;
    long reads;
    float *part; // of one tile
    size_t part_capacity;
    bool has_told_of_conflict;
} Mosaic;

void tiles_free(Tiles *tiles) {
    for (size_t i = 0; i < tiles->count; i++) {
        source_close(&tiles->items[i].source);
        free(tiles->items[i].path);
    }
    free(tiles->items);
    *tiles = (Tiles){0};
}

static void close_least_used(Mosaic *mosaic) {
    size_t oldest = 0;
    for (size_t i = 0; i < mosaic->tiles.count; i++) {
        long used = mosaic->slots[i].last_used, best = mosaic->slots[oldest].last_used;
        if (used > 0 && (best == 0 || used < best))
            oldest = i;
    }
    source_release(&mosaic->tiles.items[oldest].source);
    mosaic->slots[oldest].last_used = 0;
    mosaic->open_count--;
}

static bool use_tile(Mosaic *mosaic, size_t index, Error *error) {
    Tile *tile = &mosaic->tiles.items[index];
    Slot *slot = &mosaic->slots[index];
    if (slot->last_used == 0) {
        if (mosaic->open_count == mosaic->most_open)
            close_least_used(mosaic);
        int channels = tile->source.channels;
        source_close(&tile->source);
        if (!source_open_tile(&tile->source, tile->path, &mosaic->options, error))
            return false;
        if (tile->source.cols != slot->region.cols || tile->source.rows != slot->region.rows ||
            tile->source.channels != channels)
            return fail(error, "the file changed while it was being read");
        mosaic->open_count++;
    }
    slot->last_used = ++mosaic->reads;
    return true;
}

// Where tiles overlap, the first with ground there gives it. Returns whether another differs.
static bool merge_row(const float *from, int count, double gain, double shift, float *to) {
    bool has_conflict = false;
    for (int i = 0; i < count; i++) {
        float value = (float)(from[i] * gain + shift);
        if (isnan(to[i]) || (marker_is_customary(to[i]) && !isnan(value)))
            to[i] = value;
        else if (fabsf(value - to[i]) > 1e-5F * fabsf(value) && !marker_is_customary(value))
            has_conflict = true;
    }
    return has_conflict;
}

static bool paint_tile(Source *source, size_t index, int channel, Region region, float *out,
                       Error *error) {
    Mosaic *mosaic = source->state;
    Tile *tile = &mosaic->tiles.items[index];
    Region place = mosaic->slots[index].region, part = region_overlap(place, region);
    if (part.cols == 0)
        return true;
    Region own = {part.col - place.col, part.row - place.row, part.cols, part.rows};
    if (!use_tile(mosaic, index, error) ||
        !reserve(&mosaic->part, &mosaic->part_capacity, area_of(part.cols, part.rows),
                 sizeof(float), error) ||
        !tile->source.read(&tile->source, channel, own, mosaic->part, error))
        return fail_in(error, path_name(tile->path));

    double gain = tile->source.scale / source->scale;
    double shift = (tile->source.offset - source->offset) / source->scale;
    bool has_conflict = false;
    for (int row = 0; row < part.rows; row++)
        has_conflict |= merge_row(
            mosaic->part + index_of(0, row, part.cols), part.cols, gain, shift,
            out + index_of(part.col - region.col, part.row - region.row + row, region.cols));
    if (has_conflict && !mosaic->has_told_of_conflict)
        notices_add(
            &source->notices,
            "%s differs from a tile that it overlaps, and the first by name is used there; "
            "if one has a rim that stands for voids, join them with gdalbuildvrt -srcnodata",
            path_name(tile->path));
    mosaic->has_told_of_conflict |= has_conflict;
    return true;
}

static bool read_channel(Source *source, int channel, Region region, float *out, Error *error) {
    const Mosaic *mosaic = source->state;
    for (size_t i = 0; i < area_of(region.cols, region.rows); i++)
        out[i] = NAN;
    for (size_t i = 0; i < mosaic->tiles.count; i++)
        if (!paint_tile(source, i, channel, region, out, error))
            return false;
    return true;
}

static void close_mosaic(void *state) {
    Mosaic *mosaic = state;
    tiles_free(&mosaic->tiles);
    free(mosaic->slots);
    free(mosaic->part);
    free(mosaic);
}

// A tile that names no unit has that of the mosaic's CRS.
static double vertical_unit_m(const Source *source, const Crs *crs) {
    if (source->unit_m != 0)
        return isnan(source->unit_m) ? 0 : source->unit_m;
    return crs->kind == CRS_PROJECTED ? crs->unit : 1;
}

// What keeps a tile from being a part of the mosaic, or NULL.
static const char *difference_from(const Source *whole, const Source *tile) {
    const Crs *crs = &whole->georef.crs;
    if (!crs_agree(crs, &tile->georef.crs))
        return "CRS";
    double unit_m = vertical_unit_m(whole, crs);
    if (fabs(vertical_unit_m(tile, crs) - unit_m) > 1e-5 * unit_m || whole->axis != tile->axis)
        return "vertical unit or direction";
    if (*tile->vertical_datum && !text_same(tile->vertical_datum, whole->vertical_datum))
        return "vertical datum";
    return whole->channels != tile->channels ? "colours" : NULL;
}

static bool is_near(Xy a, Xy b) {
    return fabs(a.x - b.x) <= SLACK && fabs(a.y - b.y) <= SLACK;
}

// Finds a tile's place, while the mosaic's origin is still the first tile's.
static bool place_tile(const Source *whole, const Tile *tile, Region *region, Error *error) {
    const Source *own = &tile->source;
    const Georef *lattice = &whole->georef;
    const char *difference = difference_from(whole, own);
    Affine to_map = own->georef.to_map, from_map = affine_invert(&lattice->to_map);
    to_map.origin.x += turns_toward(to_map.origin.x, lattice->to_map.origin.x, lattice->crs.period);
    Affine to_first = affine_compose(&from_map, &to_map);
    Xy at = {round(to_first.origin.x), round(to_first.origin.y)};
    Xy east = {own->cols, 0}, south = {0, own->rows};
    bool is_aligned = is_near(to_first.origin, at) &&
                      is_near(affine_apply(&to_first, east), (Xy){at.x + east.x, at.y}) &&
                      is_near(affine_apply(&to_first, south), (Xy){at.x, at.y + south.y});
    if (!difference && (!is_aligned || !(fmax(fabs(at.x) + east.x, fabs(at.y) + south.y) < 5e8)))
        difference = "cells, or where those lie";
    if (difference)
        return fail(error,
                    "%s differs from the files before it in its %s, so they are not tiles of one "
                    "map; to compare them, name each, and to join them, use gdalwarp",
                    path_name(tile->path), difference);
    *region = (Region){(int)at.x, (int)at.y, own->cols, own->rows};
    return own->reads_in_parts || source_check_size(own, error) ||
           fail_in(error, path_name(tile->path));
}

static bool check_overlaps(const Mosaic *mosaic, Error *error) {
    const Tile *tiles = mosaic->tiles.items;
    for (size_t i = 1; i < mosaic->tiles.count; i++)
        for (size_t j = 0; j < i; j++) {
            Region a = mosaic->slots[i].region, b = mosaic->slots[j].region;
            Region shared = region_overlap(a, b);
            double smaller = fmin((double)area_of(a.cols, a.rows), (double)area_of(b.cols, b.rows));
            if ((double)area_of(shared.cols, shared.rows) > MOST_OVERLAP * smaller)
                return fail(error,
                            "%s and %s cover the same ground, so they are not tiles of one map; "
                            "name the one to read, as FOLDER/NAME or FILE.zip/NAME",
                            path_name(tiles[j].path), path_name(tiles[i].path));
        }
    return true;
}

// Sets the size and the origin, and counts the tiles' places from that.
static void bound_tiles(Source *source, Mosaic *mosaic) {
    int west = 0, north = 0, east = 0, south = 0, widest = 1, tallest = 1;
    const Slot *end = mosaic->slots + mosaic->tiles.count;
    for (const Slot *slot = mosaic->slots; slot < end; slot++) {
        Region region = slot->region;
        west = min_int(west, region.col);
        north = min_int(north, region.row);
        east = max_int(east, region.col + region.cols);
        south = max_int(south, region.row + region.rows);
        widest = max_int(widest, region.cols);
        tallest = max_int(tallest, region.rows);
    }
    for (Slot *slot = mosaic->slots; slot < end; slot++) {
        slot->region.col -= west;
        slot->region.row -= north;
    }
    source->cols = east - west;
    source->rows = south - north;
    source->georef.to_map.origin = affine_apply(&source->georef.to_map, (Xy){west, north});
    // Enough for two rows of tiles, at any slant.
    mosaic->most_open = 2 * (divide_up(source->cols, widest) + divide_up(source->rows, tallest));
}

// The first tile with a CRS speaks for all, as a .prj is often given once.
static bool describe(Source *source, const Tiles *tiles, Error *error) {
    const Source *first = &tiles->items[0].source;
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
    for (size_t i = 0; i < tiles->count && !*source->vertical_datum; i++)
        memcpy(source->vertical_datum, tiles->items[i].source.vertical_datum,
               sizeof source->vertical_datum);
    source->georef = first->georef;
    for (size_t i = 0; i < tiles->count && source->georef.crs.kind == CRS_NONE; i++)
        source->georef.crs = tiles->items[i].source.georef.crs;
    return crs_own(&source->georef.crs, error);
}

static bool gather_files_and_notices(Source *source, const Tiles *tiles, Error *error) {
    int with_notices = 0;
    for (const Tile *tile = tiles->items; tile < tiles->items + tiles->count; tile++) {
        if (!paths_add_all(&source->files, &tile->source.files, error))
            return false;
        if (tile->source.notices.count > 0 && ++with_notices <= MOST_NOTICES)
            notices_add_all(&source->notices, path_name(tile->path), &tile->source.notices);
    }
    if (with_notices > MOST_NOTICES)
        notices_add(&source->notices, "%d more tiles have notices; `info` on a tile gives its own",
                    with_notices - MOST_NOTICES);
    return true;
}

bool mosaic_open(Source *source, Tiles *tiles, const SourceOptions *options, Error *error) {
    Mosaic *mosaic = allocate(1, sizeof *mosaic, error);
    if (!mosaic)
        return false;
    *mosaic = (Mosaic){
        .tiles = *tiles, .slots = allocate(tiles->count, sizeof(Slot), error), .options = *options};
    *tiles = (Tiles){0};
    source->state = mosaic;
    source->close = close_mosaic;
    source->read = read_channel;
    source->reads_in_parts = true;
    if (!mosaic->slots || !describe(source, &mosaic->tiles, error))
        return false;
    const Tile *items = mosaic->tiles.items;
    for (size_t i = 0; i < mosaic->tiles.count; i++)
        if (!place_tile(source, &items[i], &mosaic->slots[i].region, error))
            return false;
    bound_tiles(source, mosaic);
    system_allow_many_files();
    return check_overlaps(mosaic, error) && gather_files_and_notices(source, &mosaic->tiles, error);
}
