// From keys to the rows of viewer/actions.h, on any layout.
//
// The keys that move the camera and the sun go by their place. Other letters go by what the key is
// called, whatever Shift and Caps Lock do, and digits and signs by the character that is typed.
// Where one key would have two jobs its place wins, and with Alt its letter does.
#include <string.h>

#include "viewer/state.h"

static bool is_down(const Viewer *viewer, int key) {
    return viewer->held[key] || viewer->tapped[key];
}

int keys_axis(const Viewer *viewer, int positive, int negative) {
    return is_down(viewer, positive) - is_down(viewer, negative);
}

bool keys_shift(const Viewer *viewer) {
    return is_down(viewer, GLFW_KEY_LEFT_SHIFT) || is_down(viewer, GLFW_KEY_RIGHT_SHIFT);
}

static bool is_letter_key(int key) {
    return key >= GLFW_KEY_A && key <= GLFW_KEY_Z;
}

// In lower case, or 0. A layout of another alphabet has the Latin letters where a US one does.
static char letter_of(int key, int scancode) {
    const char *name = glfwGetKeyName(key, scancode);
    if (name && text_is_letter(*name))
        return text_lower(*name);
    const char *rest = name;
    bool is_other_alphabet = !name || text_next_character(&rest) >= 0x370; // from Greek on
    return (char)(is_other_alphabet && is_letter_key(key) ? text_lower((char)key) : 0);
}

static const Action *action_at_place(const Viewer *viewer, int key) {
    for (const Action *action = actions; key > 0 && action->help; action++)
        for (int i = 0; i < PLACES_PER_ACTION; i++)
            if (action->places[i] == key && action_is_offered(action, viewer))
                return action;
    return NULL;
}

static const Action *action_typed(char character, bool has_control) {
    for (const Action *action = actions; character && action->help; action++)
        if (action->typed && strchr(action->typed, character) &&
            action->takes_control == has_control)
            return action;
    return NULL;
}

static void act(Viewer *viewer, const Action *action, int key_or_character, bool is_repeat) {
    if (!action || !action_is_offered(action, viewer))
        return;
    if (!viewer->visit.project && !action->needs_no_maps)
        return;
    if (action->on_press && !is_repeat)
        action->on_press(viewer);
    if (action->on_each_repeat)
        action->on_each_repeat(viewer, key_or_character);
    viewer->needs_frame = true;
}

// Returns whether the key was the field's.
static bool type_in_field(Viewer *viewer, int key, char letter, bool has_control) {
    viewer->needs_frame = true;
    if (!has_control) {
        field_take_key(viewer, key);
    } else if (letter == 'v') {
        const char *pasted = glfwGetClipboardString(viewer->window);
        field_insert(viewer, pasted ? pasted : "");
    } else if (letter == 'a') {
        viewer->field.caret = -1;
    } else if (letter == 's' || letter == 'o') {
        field_commit(viewer);
        return false;
    }
    return true;
}

static void on_key(GLFWwindow *window, int key, int scancode, int event, int modifiers) {
    Viewer *viewer = glfwGetWindowUserPointer(window);
    if (event == GLFW_RELEASE) {
        viewer->held[max_int(key, 0)] = false;
        return;
    }
    // Windows reports AltGr as Control with Alt.
    bool has_alt = modifiers & GLFW_MOD_ALT;
    bool has_control = (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) && !has_alt;
    char letter = letter_of(key, scancode);
    if (viewer->field.commit && type_in_field(viewer, key, letter, has_control))
        return;
    const Action *by_letter = action_typed(letter, has_control);
    const Action *by_place =
        has_control || (has_alt && by_letter) ? NULL : action_at_place(viewer, key);
    if (key > 0 && !has_control && (by_place || !by_letter)) {
        viewer->held[key] = true;
        viewer->tapped[key] |= event == GLFW_PRESS && viewer->visit.project;
    }
    act(viewer, by_place ? by_place : by_letter, key, event == GLFW_REPEAT);
}

static void on_character(GLFWwindow *window, unsigned character) {
    Viewer *viewer = glfwGetWindowUserPointer(window);
    if (viewer->field.commit)
        field_insert(viewer, text_of_character(character).text);
    else if (character < 0x80 && !text_is_letter((char)character))
        act(viewer, action_typed((char)character, false), (int)character, false);
}

void keys_attach(Viewer *viewer) {
    glfwSetKeyCallback(viewer->window, on_key);
    glfwSetCharCallback(viewer->window, on_character);
}

static bool is_held(const Viewer *viewer, const Action *action) {
    for (int i = 0; i < PLACES_PER_ACTION; i++)
        if (is_down(viewer, action->places[i]))
            return true;
    return false;
}

bool keys_apply_held(Viewer *viewer, double seconds) {
    bool has_acted = false;
    for (const Action *action = actions; action->help; action++) {
        if (action->while_held && is_held(viewer, action)) {
            action->while_held(viewer, seconds);
            has_acted = true;
        }
    }
    memset(viewer->tapped, 0, sizeof viewer->tapped);
    return has_acted;
}

// Their names

static void name_places(HelpLine *line, const char *us_names) {
    for (const char *key = us_names; *key; key++) {
        char own[2] = {*key};
        const char *name = is_letter_key(*key) ? glfwGetKeyName(*key, 0) : NULL;
        if (name && letter_of(*key, 0))
            own[0] = text_upper(letter_of(*key, 0));
        text_append(line->keys, sizeof line->keys, "%s", name && !letter_of(*key, 0) ? name : own);
    }
}

static bool is_outranked(const Viewer *viewer, const Action *action) {
    if (!action->typed || action->takes_control)
        return false;
    for (int key = GLFW_KEY_A; key <= GLFW_KEY_Z; key++)
        if (action_at_place(viewer, key) && letter_of(key, 0) == action->typed[0])
            return true;
    return false;
}

int viewer_help(const Viewer *viewer, HelpLine lines[MAX_HELP_LINES]) {
    int count = 0;
    for (const Action *action = actions; action->help && count + 2 <= MAX_HELP_LINES; action++) {
        if (action->heading)
            lines[count++] = (HelpLine){.text = action->heading};
        if (!action->keys || !action_is_offered(action, viewer))
            continue;
        HelpLine *line = &lines[count++];
        *line = (HelpLine){.text = action->help};
        if (viewer && is_letter_key(action->places[0]))
            name_places(line, action->keys);
        else
            text_append(line->keys, sizeof line->keys, "%s%s",
                        viewer && is_outranked(viewer, action) ? "Alt+" : "", action->keys);
    }
    return count;
}
