#define _XOPEN_SOURCE 700
#include "platform/stream.h"

#include "base/memory.h"

void file_write_words(FILE *file, const void *words, size_t count) {
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    fwrite(words, 4, count, file);
#else
    for (size_t i = 0; i < 4 * count; i++)
        putc(((const unsigned char *)words)[i ^ 3], file);
#endif
}

bool capture_begin(Capture *capture, Error *error) {
    *capture = (Capture){0};
    capture->stream = open_memstream(&capture->data, &capture->size);
    return capture->stream || fail_memory(error);
}

bool capture_end(Capture *capture, Error *error) {
    bool ok = !ferror(capture->stream);
    ok = fclose(capture->stream) == 0 && ok;
    capture->stream = NULL;
    return (ok && capture->data) || fail_memory(error);
}

void capture_free(Capture *capture) {
    if (capture->stream)
        fclose(capture->stream);
    free(capture->data);
    *capture = (Capture){0};
}
