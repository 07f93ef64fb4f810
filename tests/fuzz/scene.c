// A scene's text. Whatever is read is written, and must then read and write the same again.
#include "fuzz.h"
#include "options/scene_file.h"
#include "platform/stream.h"

// `out` has no data if the text is refused.
static void rewrite(const char *text, Capture *out) {
    Options options = options_defaults();
    options.scene = "scene.txt";
    Error error = {0};
    *out = (Capture){0};
    if (scene_text_read(&options, text, &(OptionSet){0}, &error)) {
        insist(capture_begin(out, &error));
        scene_file_write(out->stream, &options);
        insist(capture_end(out, &error));
    } else {
        insist(*error.text);
    }
    options_free(&options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    Capture first, second = {0}, third = {0};
    rewrite(text, &first);
    if (first.data) {
        rewrite(first.data, &second);
        insist(second.data);
        rewrite(second.data, &third);
        insist(third.data && strcmp(second.data, third.data) == 0);
    }
    capture_free(&first);
    capture_free(&second);
    capture_free(&third);
    free(text);
    return 0;
}
