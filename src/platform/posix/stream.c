#define _XOPEN_SOURCE 700
#include "platform/stream.h"

#include "base/bytes.h" // which asserts that memory is little-endian
#include "base/memory.h"

void file_write_words(FILE *file, const void *words, size_t count) {
    fwrite(words, 4, count, file);
}

bool capture_begin(Capture *capture, Error *error) {
    *capture = (Capture){0};
    capture->stream = open_memstream(&capture->data, &capture->size);
    if (!capture->stream)
        return fail_memory(error);
    return true;
}

bool capture_end(Capture *capture, Error *error) {
    bool is_written = !ferror(capture->stream);
    bool is_closed = fclose(capture->stream) == 0;
    capture->stream = NULL;
    if (!is_written || !is_closed || !capture->data)
        return fail_memory(error);
    return true;
}

void capture_free(Capture *capture) {
    if (capture->stream)
        fclose(capture->stream);
    free(capture->data);
    *capture = (Capture){0};
}
