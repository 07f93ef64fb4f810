// What is read of other libraries' formats: NetCDF's header, and the names of EXR's channels.
#include "formats/exr_channels.h"
#include "formats/netcdf_length.h"
#include "fuzz.h"

// The words of the text are the names, and the last is also the band that is asked for.
static void choose_channels(char *text) {
    Paths names = {0};
    Band band = {0};
    Error error = {0};
    for (char *word = strtok(text, " \n"); word && names.count < 20; word = strtok(NULL, " \n")) {
        insist(paths_add(&names, word, &error));
        snprintf(band.name, sizeof band.name, "%s", names.count % 2 ? word : "");
        insist(!(unit_from_name(word) < 0));
        insist(exr_compare_channels(word, word) == 0);
    }
    ChannelChoice choice;
    Notices notices = {0};
    if (names.count > 0 && exr_choose_channels(&names, &band, &choice, &notices, &error))
        insist(choice.first + choice.count - 1 < names.count);
    notices_free(&notices);
    paths_free(&names);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    File file = file_from_memory((Bytes){data, size});
    Error error = {0};
    insist(netcdf_check_length(&file, &error) || *error.text);
    char *text = text_of(data, size);
    choose_channels(text);
    free(text);
    return 0;
}
