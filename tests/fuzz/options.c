// The command line, as words parted by spaces.
#include "cli/options.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    const char *words[200] = {text};
    int count = 1;
    for (char *space = text; count < COUNT_OF(words) && (space = strchr(space, ' '));) {
        *space++ = '\0';
        words[count++] = space;
    }
    Options options;
    Error error = {0};
    if (options_parse(&options, count, words, &error))
        insist(options.view.view.size.width > 0 && options.view.speed > 0 && options.frames > 0);
    else
        insist(error.kind == ERROR_USAGE && *error.text);
    options_free(&options);
    free(text);
    return 0;
}
