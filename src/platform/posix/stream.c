#define _XOPEN_SOURCE 700
#include "platform/stream.h"

#include <sys/types.h>

FILE *stream_open(const char *path, StreamStart start) {
    return fopen(path, start == STREAM_EMPTY ? "w+b" : "r+b");
}

bool stream_seek(FILE *file, uint64_t offset) {
    return fseeko(file, (off_t)offset, SEEK_SET) == 0;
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
