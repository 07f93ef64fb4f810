// Pictures: our own decoders, and the checks that stand before stb_image and libspng.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Source source;
    Error error = {0};
    bool is_open = source_open_memory(&source, (Bytes){data, size}, &error);
    drain(&source, is_open, &error);
    return 0;
}
