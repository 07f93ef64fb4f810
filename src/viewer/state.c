#include "viewer/state.h"

#include <stdarg.h>

#include "platform/console.h"

static const double FLASH_S = 2.5;

void viewer_tell_notice(Viewer *viewer, const Notice *notice) {
    char words[MESSAGE_SIZE];
    viewer->voice->tell_notice(notice, words);
    messages_add(&viewer->messages, words, glfwGetTime() + MESSAGE_S);
    viewer->needs_frame = true;
}

void viewer_tell_error(Viewer *viewer, const Error *error, bool stays) {
    char words[MESSAGE_SIZE];
    viewer->voice->tell_error(error, words);
    stays |= !viewer->visit.project;
    messages_add(&viewer->messages, words, stays ? INFINITY : glfwGetTime() + MESSAGE_S);
    viewer->needs_frame = true;
}

void viewer_tell(Viewer *viewer, const char *format, ...) {
    Notice notice = {0};
    va_list args;
    va_start(args, format);
    vsnprintf(notice.text, sizeof notice.text, format, args);
    va_end(args);
    viewer_tell_notice(viewer, &notice);
}

// From the desktop, the user cannot know which folder is the current one.
Path viewer_path_to_tell(const Viewer *viewer, const char *path) {
    if (viewer->launch->is_from_desktop || console_is_absent())
        return file_real_path(path);
    return path_of(path);
}

void viewer_tell_saved(Viewer *viewer, const char *path) {
    viewer_tell(viewer, "saved %s", viewer_path_to_tell(viewer, path).text);
}

void viewer_flash(Viewer *viewer, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vsnprintf(viewer->flash, sizeof viewer->flash, format, args);
    va_end(args);
    viewer->flash_until_s = glfwGetTime() + FLASH_S;
    viewer->needs_frame = true;
}

const char *viewer_keep_text(Viewer *viewer, const char *text, Error *error) {
    return paths_keep(&viewer->texts, text, error);
}

void viewer_quit(Viewer *viewer) {
    if (viewer->wants_scene_saved && viewer->visit.project)
        scene_save_now(viewer);
    glfwSetWindowShouldClose(viewer->window, ruler_may_discard(viewer, DEED_QUIT));
}
