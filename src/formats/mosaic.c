// Paints the sheets of a mosaic into a region. Each is read by its own format's reader, so its
// voids, scale and checks hold as they would for the file alone.
#include "formats/mosaic.h"

#include "base/memory.h"
#include "formats/markers.h"
#include "formats/sheet_cache.h"
#include "platform/threads.h"

typedef struct {
    Sheets sheets;
    SheetCache *cache;
    Lock lock;             // for what follows, and for the source's notices
    size_t first_conflict; // the first sheet seen to differ from one before it; 0 if none
    int conflict_notice;   // where that is among the source's notices
} Mosaic;

void sheets_free(Sheets *sheets) {
    for (size_t i = 0; i < sheets->count; i++) {
        source_close(&sheets->items[i].header);
        free(sheets->items[i].path);
    }
    free(sheets->items);
    *sheets = (Sheets){0};
}

// One notice names the first such sheet, in whatever order the threads come upon them.
static void notice_conflict(Source *source, size_t sheet) {
    Mosaic *mosaic = source->state;
    Notices *notices = &source->notices;
    lock_take(&mosaic->lock);
    bool is_new = mosaic->first_conflict == 0;
    bool replaces = sheet < mosaic->first_conflict && notices->count == mosaic->conflict_notice + 1;
    if (replaces)
        notices->count--;
    if (is_new || replaces) {
        mosaic->first_conflict = sheet;
        mosaic->conflict_notice = notices->count;
        notices_add(
            notices,
            "%s differs from a tile that it overlaps, and the first by name is used there; "
            "if one has a rim that stands for voids, join them with gdalbuildvrt -srcnodata",
            path_name(mosaic->sheets.items[sheet].path));
    }
    lock_release(&mosaic->lock);
}

// Paints a sheet's values for `part` into `out`, which holds `region`. Where sheets overlap, the
// first with ground there gives it. Returns whether this one differs from that.
static bool paint(const Source *source, const Source *header, const float *values, Region part,
                  float *out, Region region) {
    double gain = header->scale / source->scale;
    double shift = (header->offset - source->offset) / source->scale;
    bool has_conflict = false;
    for (int row = 0; row < part.rows; row++) {
        const float *from = values + index_of(0, row, part.cols);
        float *to = out + index_of(part.col - region.col, part.row - region.row + row, region.cols);
        for (int i = 0; i < part.cols; i++) {
            float value = (float)(from[i] * gain + shift);
            if (isnan(to[i]) || (marker_is_customary(to[i]) && !isnan(value)))
                to[i] = value;
            else if (fabsf(value - to[i]) > 1e-5F * fabsf(value) && !marker_is_customary(value))
                has_conflict = true;
        }
    }
    return has_conflict;
}

static bool paint_sheet(Source *source, size_t index, int channel, Region region, float *out,
                        Error *error) {
    const Mosaic *mosaic = source->state;
    const Sheet *sheet = &mosaic->sheets.items[index];
    Region part = region_overlap(sheet->region, region);
    if (part.cols == 0)
        return true;
    float *values = allocate(region_samples(part), sizeof *values, error);
    if (!values)
        return false;
    Region own = part;
    own.col -= sheet->region.col;
    own.row -= sheet->region.row;
    bool ok = sheet_cache_read(mosaic->cache, index, channel, own, values, error);
    if (ok && paint(source, &sheet->header, values, part, out, region))
        notice_conflict(source, index);
    free(values);
    return ok;
}

static bool read_channel(Source *source, int channel, Region region, float *out, Error *error) {
    const Mosaic *mosaic = source->state;
    fill_with_voids(out, region_samples(region));
    for (size_t i = 0; i < mosaic->sheets.count; i++)
        if (!paint_sheet(source, i, channel, region, out, error))
            return fail_in(error, path_name(mosaic->sheets.items[i].path));
    return true;
}

// The samples of a reduction of the mosaic whose centres lie on a sheet.
static Region reduced_region(const Source *source, Region sheet, Region reduction) {
    double across = (double)reduction.cols / source->cols;
    double down = (double)reduction.rows / source->rows;
    Region part = {.col = (int)lround(sheet.col * across), .row = (int)lround(sheet.row * down)};
    part.cols = (int)lround((sheet.col + sheet.cols) * across) - part.col;
    part.rows = (int)lround((sheet.row + sheet.rows) * down) - part.row;
    return region_overlap(part, reduction);
}

static bool paint_overview(const Source *source, size_t index, int channel, Region reduction,
                           float *out, bool *is_read, Error *error) {
    const Mosaic *mosaic = source->state;
    const Sheet *sheet = &mosaic->sheets.items[index];
    Region part = reduced_region(source, sheet->region, reduction);
    *is_read = true;
    if (part.cols == 0)
        return true;
    float *values = allocate(region_samples(part), sizeof *values, error);
    if (!values)
        return false;
    bool ok = sheet_cache_read_overview(mosaic->cache, index, channel, part.cols, part.rows, values,
                                        is_read, error);
    if (ok && *is_read)
        paint(source, &sheet->header, values, part, out, reduction);
    free(values);
    return ok;
}

// Only if every sheet has one.
static bool read_overview(Source *source, int channel, int cols, int rows, float *out,
                          bool *is_read, Error *error) {
    const Mosaic *mosaic = source->state;
    Region reduction = {.cols = cols, .rows = rows};
    fill_with_voids(out, area_of(cols, rows));
    for (size_t i = 0; i < mosaic->sheets.count; i++) {
        if (!paint_overview(source, i, channel, reduction, out, is_read, error))
            return fail_in(error, path_name(mosaic->sheets.items[i].path));
        if (!*is_read)
            break;
    }
    return true;
}

static void close_mosaic(void *state) {
    Mosaic *mosaic = state;
    sheet_cache_free(mosaic->cache);
    sheets_free(&mosaic->sheets);
    free(mosaic);
}

bool mosaic_open(Source *source, Sheets *sheets, SheetOpener *open, const SourceOptions *options,
                 Error *error) {
    Mosaic *mosaic = allocate(1, sizeof *mosaic, error);
    if (!mosaic)
        return false;
    *mosaic = (Mosaic){.sheets = *sheets, .lock = LOCK_INITIALISER};
    *sheets = (Sheets){0};
    source->state = mosaic;
    source->close = close_mosaic;
    source->read = read_channel;
    source->read_overview = read_overview;
    source->reads_in_parts = true;
    mosaic->cache = sheet_cache_create(&mosaic->sheets, open, options, error);
    return mosaic->cache != NULL;
}
