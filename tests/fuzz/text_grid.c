// The checks on ESRI ASCII and XYZ grids.
#include "io/text_grid.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    File file = file_from_memory((Bytes){data, size});
    Notices notices = {0};
    Error error = {0};
    insist(text_grid_check(&file, (TextGrid){text_grid_is_esri(text), 6, size % 2}, &notices,
                           &error) ||
           *error.text);
    if (text_grid_is_untidy(text))
        insist(text_grid_tidy(text, size) <= size);
    notices_free(&notices);
    free(text);
    return 0;
}
