// What a build with no OpenEXR says.
#include "formats/exr_writer.h"
#include "formats/formats.h"

#define MISSING(verb) "this build has no OpenEXR to " verb " it; install libopenexr-dev and rebuild"

bool exr_open(Source *source, const Band *band, Error *error) {
    (void)source, (void)band;
    return fail(error, MISSING("read"));
}

ExrWriter *exr_writer_open(FILE *file, int cols, int rows, const char *channel, Error *error) {
    (void)file, (void)cols, (void)rows, (void)channel;
    error_set(error, ERROR_FAILED, MISSING("write"));
    return NULL;
}

bool exr_writer_add(ExrWriter *writer, const float *values, int rows, Error *error) {
    (void)writer, (void)values, (void)rows;
    return fail(error, MISSING("write"));
}

void exr_writer_close(ExrWriter *writer) {
    (void)writer;
}
