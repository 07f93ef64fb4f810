// The command line, as words parted by spaces.
#include "options/options.h"
#include "fuzz.h"
#include "platform/stream.h"

// Whatever was parsed prints as one line.
static void print_back(const Options *options) {
    Capture line;
    Error error;
    insist(capture_begin(&line, &error));
    options_print(line.stream, options);
    insist(capture_end(&line, &error));
    insist(strchr(line.data, '\n') == line.data + line.size - 1);
    capture_free(&line);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    const char *words[200] = {text};
    int count = 1;
    for (char *space = strchr(text, ' '); space && count < COUNT_OF(words);
         space = strchr(space, ' ')) {
        *space++ = '\0';
        words[count++] = space;
    }
    Options options;
    Error error = {0};
    if (options_parse(&options, count, words, &error)) {
        insist(options.view.view.size.width > 0 && options.view.speed > 0 &&
               options.bench.frames > 0);
        print_back(&options);
    } else {
        bool reads_a_file = options.scene || options.path; // which may be missing
        insist((error.kind == ERROR_USAGE || reads_a_file) && *error.text);
    }
    options_free(&options);
    free(text);
    return 0;
}
