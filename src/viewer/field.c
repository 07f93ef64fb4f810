// Typing a value. It begins with all of the text selected, so that the first key replaces it.
#include "viewer/state.h"

void field_begin(Viewer *viewer, Field field, const char *text) {
    field_commit(viewer);
    viewer->field = field;
    text_printable(viewer->field.text, sizeof field.text, text);
    viewer->field.caret = -1;
}

// Text that was not touched may have been rounded or cut to show it, so it changes nothing.
void field_commit(Viewer *viewer) {
    Field field = viewer->field;
    viewer->field = (Field){0};
    if (field.commit && field.is_edited)
        field.commit(viewer, &field);
}

static void erase(Field *field, int from, int to) {
    memmove(field->text + from, field->text + to, strlen(field->text + to) + 1);
    field->caret = from;
    field->is_edited = true;
}

// The start of the character before or after a byte.
static int step_from(const Field *field, int at, int way) {
    int length = (int)strlen(field->text);
    do
        at = clamp_int(at + way, 0, length);
    while (at > 0 && at < length && (field->text[at] & 0xC0) == 0x80);
    return at;
}

void field_insert(Viewer *viewer, const char *text) {
    Field *field = &viewer->field;
    if (field->caret < 0)
        erase(field, 0, (int)strlen(field->text));
    size_t length = strcspn(text, "\t\r\n");
    if (strlen(field->text) + length >= sizeof field->text)
        return;
    char *place = field->text + field->caret;
    memmove(place + length, place, strlen(place) + 1);
    memcpy(place, text, length);
    field->caret += (int)length;
    field->is_edited = true;
}

void field_take_key(Viewer *viewer, int key) {
    Field *field = &viewer->field;
    int length = (int)strlen(field->text);
    bool is_selected = field->caret < 0;
    int before = is_selected ? 0 : step_from(field, field->caret, -1);
    int after = is_selected ? length : step_from(field, field->caret, 1);
    if (key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER || key == GLFW_KEY_TAB)
        field_commit(viewer);
    else if (key == GLFW_KEY_ESCAPE)
        *field = (Field){0};
    else if (key == GLFW_KEY_BACKSPACE)
        erase(field, before, is_selected ? length : field->caret);
    else if (key == GLFW_KEY_DELETE)
        erase(field, max_int(field->caret, 0), after);
    else if (key == GLFW_KEY_LEFT || key == GLFW_KEY_RIGHT)
        field->caret = key == GLFW_KEY_LEFT ? before : after;
    else if (key == GLFW_KEY_HOME || key == GLFW_KEY_END)
        field->caret = key == GLFW_KEY_HOME ? 0 : length;
}

static void put_caret_last(Viewer *viewer, const Hotspot *hotspot) {
    (void)hotspot;
    field_take_key(viewer, GLFW_KEY_END);
}

void field_draw(Viewer *viewer, Rect rect) {
    hotspots_add(&viewer->hotspots, (Hotspot){.rect = rect, .on_press = put_caret_last});
    widget_typing(&viewer->canvas, rect, viewer->field.text, viewer->field.caret);
}

bool field_holds(const Viewer *viewer, const Hotspot *hotspot) {
    return viewer->field.commit && hotspot->on_press == put_caret_last;
}
