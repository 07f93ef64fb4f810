#include "ui/map_names.h"

#include <string.h>

enum { MOST_LETTERS = 60, FEWEST_LETTERS = 3 };

static int count_letters(const char *text, size_t bytes) {
    int letters = 0;
    for (const char *at = text; at < text + bytes; letters++)
        text_next_character(&at);
    return letters;
}

static const char *skip_letters(const char *text, int letters) {
    for (int i = 0; i < letters && *text; i++)
        text_next_character(&text);
    return text;
}

MapName name_cut(const char *name, int letters) {
    bool fits = count_letters(name, strlen(name)) <= letters;
    MapName cut = {""};
    text_add(&cut, "%.*s%s", (int)(skip_letters(name, fits ? letters : letters - 1) - name), name,
             fits ? "" : "…");
    return cut;
}

// The byte at which a name parts from the one that is most like it.
static size_t parting_of(const Terrain *terrain, int map) {
    const char *name = terrain->facts[map].name;
    size_t parting = 0;
    for (int other = 0; other < terrain->map_count; other++) {
        const char *rival = terrain->facts[other].name;
        size_t shared = 0;
        while (name[shared] && name[shared] == rival[shared])
            shared++;
        if (name[shared] != rival[shared] && shared > parting)
            parting = shared;
    }
    return parting;
}

// It keeps the letter at the parting, then the rest of its word, then what comes before.
MapName map_name_cut(const Terrain *terrain, int map, int letters) {
    const char *name = terrain->facts[map].name;
    int length = count_letters(name, strlen(name));
    letters = clamp_int(letters, FEWEST_LETTERS, MOST_LETTERS);
    size_t parting = parting_of(terrain, map);
    int first_needed = max_int(count_letters(name, parting + (name[parting] != '\0')) - 1, 0);
    int word_end = count_letters(name, parting + strcspn(name + parting, "_ ./"));
    int end = max_int(word_end, first_needed + 1);
    int start = 0;
    if (length <= letters) {
        end = length;
    } else if (end < letters) {
        end = letters - 1;
    } else {
        start = min_int(end - (letters - 2), first_needed);
        end = start + letters - 1 - (start > 0);
        if (end + 1 >= length) { // the tail takes no more room than an ellipsis would
            end = length;
            start = length - (letters - 1);
        }
    }
    const char *from = skip_letters(name, start), *to = skip_letters(name, end);
    MapName cut = {""};
    text_add(&cut, "%s%.*s%s", start > 0 ? "…" : "", (int)(to - from), from, *to ? "…" : "");
    return cut;
}

static bool fits(Canvas *canvas, TextStyle style, const MapName *name) {
    return canvas_text_width(canvas, style.size, name->text) <= style.max_width;
}

MapName map_name_fitted(Canvas *canvas, const Terrain *terrain, int map, TextStyle style) {
    for (int letters = MOST_LETTERS;; letters--) {
        MapName name = map_name_cut(terrain, map, letters);
        if (letters == FEWEST_LETTERS || fits(canvas, style, &name))
            return name;
    }
}

MapName pair_name_cut(const Terrain *terrain, MapPair pair, int letters) {
    MapName name = map_name_cut(terrain, pair.after, letters);
    text_add(&name, " minus %s", map_name_cut(terrain, pair.before, letters).text);
    return name;
}

MapName pair_name_fitted(Canvas *canvas, const Terrain *terrain, MapPair pair, TextStyle style) {
    for (int letters = MOST_LETTERS / 2;; letters--) {
        MapName name = pair_name_cut(terrain, pair, letters);
        if (letters == FEWEST_LETTERS || fits(canvas, style, &name))
            return name;
    }
}
