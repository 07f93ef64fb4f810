#include "formats/source.h"

#include <stdio.h>

#include "base/text.h"
#include "formats/formats.h"
#include "formats/store.h"

bool source_add_file(Source *source, const char *path, Error *error) {
    Path outer = store_outermost(path);
    if (!file_exists(outer.text))
        return true;
    if (source->files.count > 0 && file_same(outer.text, source->files.items[0]))
        return true;
    return paths_add(&source->files, outer.text, error);
}

// Neither a crop nor a reduction gets round these limits, as they apply to the file itself.
bool source_check_size(const Source *source, Error *error) {
    if (source->cols > MAX_SIDE || source->rows > MAX_SIDE)
        return fail(error,
                    "%d x %d samples is past " SIDE_LIMIT
                    "; cut it into smaller maps, as with gdal_translate -srcwin",
                    source->cols, source->rows);
    if (!source->reads_in_parts && area_of(source->cols, source->rows) > MAX_SAMPLES)
        return fail(error,
                    "%d x %d samples is past the limit of 300 million for %s, which is read "
                    "whole; convert it to TIFF, as with gdal_translate",
                    source->cols, source->rows, source->format);
    return true;
}

void source_set_unit(Source *source, double unit_m) {
    source->unit_m = unit_m;
    if (unit_m == 1)
        snprintf(source->unit_name, sizeof source->unit_name, "m");
    else if (unit_m == FOOT_M)
        snprintf(source->unit_name, sizeof source->unit_name, "ft");
    else
        snprintf(source->unit_name, sizeof source->unit_name, "%.7g m", unit_m);
}

bool source_notice_unended(Source *source, Error *error) {
    char last;
    if (!file_read(&source->file, source->file.size - 1, &last, 1, error))
        return false;
    if (last && strchr("0123456789.,", last))
        notices_add(&source->notices, "has no line end after its last number, so it may be cut off "
                                      "there; check that number");
    return true;
}

void source_release(Source *source) {
    if (source->close)
        source->close(source->state);
    source->close = NULL;
    source->read = NULL;
    source->read_overview = NULL;
    source->use_palette = NULL;
    file_close(&source->file);
}

void source_close(Source *source) {
    source_release(source);
    free(source->georef.crs.wkt);
    paths_free(&source->files);
    notices_free(&source->notices);
    *source = (Source){0};
}
