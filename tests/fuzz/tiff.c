// What is read of a TIFF before libtiff has it: its first directory.
#include "formats/tiff_length.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    File file = file_from_memory((Bytes){data, size});
    Error error = {0};
    insist(tiff_check_length(&file, &error) || *error.text);
    return 0;
}
