// The program in a page: the window's own viewer, whose frames the browser calls for. See page.js.
#include <emscripten.h>

#include "options/scene_file.h"
#include "viewer/viewer.h"

static Options options;
static Viewer *viewer;
static Error failure;

// There is no command line here, so they go without their remedies.
static void tell_notice(const Notice *notice, char words[MESSAGE_SIZE]) {
    text_printable(words, MESSAGE_SIZE, notice->text);
}

static void tell_error(const Error *error, char words[MESSAGE_SIZE]) {
    text_printable(words, MESSAGE_SIZE, error->text);
    fprintf(stderr, "%s\n", words);
}

static void print_view(const Options *view) {
    options_print(stdout, view);
}

// The arguments must last. On failure, see page_failure.
EMSCRIPTEN_KEEPALIVE bool page_open(const char *scene, const uint8_t *parcel, size_t size) {
    static const Voice voice = {
        .tell_notice = tell_notice, .tell_error = tell_error, .print_view = print_view};
    options = options_defaults();
    options.parcel = (Bytes){.data = parcel, .size = size};
    if (scene_text_read(&options, scene, &(OptionSet){0}, &failure))
        viewer = viewer_open(&options, &voice, &failure);
    return viewer != NULL;
}

// Returns how many seconds the next can be put off if no event comes, or -1 on failure.
EMSCRIPTEN_KEEPALIVE double page_frame(void) {
    double idle_s;
    return viewer_frame(viewer, &idle_s, &failure) ? idle_s : -1;
}

EMSCRIPTEN_KEEPALIVE const char *page_failure(void) {
    return failure.text;
}
