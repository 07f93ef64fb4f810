// Telling a file's format from its content and its name, and raw files. It writes in the current
// folder.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const names[] = {"map",     "map.raw", "map.r8",  "map.r16",
                                        "map.r32", "map.tga", "map.hgt", "map.csv"};
    unsigned choice = size ? data[size - 1] : 0, layout = size > 1 ? data[size - 2] : 0;
    const char *name = names[choice % COUNT_OF(names)];
    FILE *file = fopen(name, "wb");
    insist(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);

    SourceOptions options = {.band.number = choice / 32 % 4 == 3 ? (int)layout % 5 : 0,
                             .is_web_tile = layout % 2};
    if (choice >= 128)
        options.raw = (RawLayout){2 + (int)layout % 8, 2 + (int)layout / 8 % 4,
                                  (RawType)(choice % 5), layout >= 128};
    Source source;
    Error error = {0};
    drain(&source, source_open(&source, name, &options, &error), &error);
    return 0;
}
