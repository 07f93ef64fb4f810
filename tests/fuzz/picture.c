// BMP, PGM, TGA, and the checks that stand before stb_image's PNG and JPEG.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Source source;
    Error error = {0};
    drain(&source, source_open_memory(&source, (Bytes){data, size}, &error), &error);
    return 0;
}
