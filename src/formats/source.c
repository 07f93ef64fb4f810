#include "formats/source.h"

#include <stdio.h>

#include "base/text.h"
#include "formats/formats.h"
#include "formats/store.h"

bool source_add_file(Source *source, const char *path, Error *error) {
    Path outer = store_outermost(path);
    const Paths *files = &source->files;
    bool is_known = files->count > 0 && file_same(outer.text, files->items[0]);
    return is_known || !file_exists(outer.text) || paths_add(&source->files, outer.text, error);
}

bool source_check_size(const Source *source, Error *error) {
    if (size_check(source->cols, source->rows, error))
        return true;
    text_append(error->text, sizeof error->text,
                "; %s is read whole, so first convert it to GeoTIFF with gdal_translate",
                source->format);
    return false;
}

void source_set_unit(Source *source, double unit_m) {
    source->unit_m = unit_m;
    if (unit_m == 1 || unit_m == FOOT_M)
        snprintf(source->unit_name, sizeof source->unit_name, "%s", unit_m == 1 ? "m" : "ft");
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
    file_close(&source->file);
}

void source_close(Source *source) {
    source_release(source);
    free(source->georef.crs.wkt);
    paths_free(&source->files);
    notices_free(&source->notices);
    *source = (Source){0};
}

bool size_check(double cols, double rows, Error *error) {
    if (fmax(cols, rows) <= MAX_SIDE && cols * rows <= MAX_SAMPLES)
        return true;
    error_set(error, ERROR_FAILED, "%.0f x %.0f samples is past the limit of %s", cols, rows,
              fmax(cols, rows) > MAX_SIDE ? "1,048,576 a side" : "300 million");
    error->advice = advice_about(REMEDY_REDUCE, "8192");
    return false;
}
