// Telling a file's format from its content and its name, and raw files. It writes in the current
// folder.
#include "fuzz.h"

// Two bytes of the input also stand for what the user asks.
static SourceOptions options_of(int choice, int detail) {
    SourceOptions options = {.is_web_tile = detail % 2};
    if (choice / 32 % 4 == 3)
        options.band.number = detail % 5;
    if (choice >= 128)
        options.raw = (RawLayout){.cols = 2 + detail % 8,
                                  .rows = 2 + detail / 8 % 4,
                                  .type = (RawType)(choice % 5),
                                  .big_endian = detail >= 128};
    return options;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const names[] = {"map",     "map.raw", "map.r8",  "map.r16",
                                        "map.r32", "map.tga", "map.hgt", "map.csv"};
    int choice = size > 0 ? data[size - 1] : 0;
    int detail = size > 1 ? data[size - 2] : 0;
    const char *name = names[choice % COUNT_OF(names)];
    FILE *file = fopen(name, "wb");
    insist(file);
    insist(fwrite(data, 1, size, file) == size);
    insist(fclose(file) == 0);

    SourceOptions options = options_of(choice, detail);
    Source source;
    Error error = {0};
    bool is_open = source_open(&source, name, &options, &error);
    drain(&source, is_open, &error);
    return 0;
}
