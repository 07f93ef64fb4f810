// What is read of a TIFF before libtiff has it: its first directory.
#include "formats/tiff_tags.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    File file = file_from_memory((Bytes){data, size});
    Error error = {0};
    TiffValues values;
    if (tiff_find_values(&file, TIFF_TILE_OFFSETS, &values, &error))
        insist(values.offset + values.count * values.size <= size);
    else
        insist(*error.text);
    return 0;
}
