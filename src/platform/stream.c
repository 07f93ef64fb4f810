// What streams are on every system.
#include "platform/stream.h"

#include <stdlib.h>

#include "base/bytes.h" // which asserts that memory is little-endian

void file_write_words(FILE *file, const void *words, size_t count) {
    fwrite(words, 4, count, file);
}

void capture_free(Capture *capture) {
    if (capture->stream)
        fclose(capture->stream);
    free(capture->data);
    *capture = (Capture){0};
}
