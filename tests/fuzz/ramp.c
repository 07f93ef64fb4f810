// Colour ramps.
#include "formats/text/ramp.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    File file = file_from_memory((Bytes){.data = data, .size = size});
    Ramp ramp;
    Error error = {0};
    bool is_read = ramp_read(&ramp, &file, &error);
    insist(is_read ? ramp.count > 0 : *error.text != '\0');
    for (int height_m = -50; is_read && height_m <= 150; height_m += 25) {
        double rgb[3];
        ramp_colour(&ramp, 0, 100, height_m, rgb);
        for (int channel = 0; channel < 3; channel++)
            insist(rgb[channel] >= 0 && rgb[channel] <= 255);
    }
    Ramp sorted = {0};
    if (is_read && ramp_sort(&sorted, &ramp, 0, 100, &error))
        for (size_t i = 1; i < sorted.count; i++)
            insist(sorted.stops[i - 1].value <= sorted.stops[i].value);
    ramp_free(&sorted);
    ramp_free(&ramp);
    return 0;
}
