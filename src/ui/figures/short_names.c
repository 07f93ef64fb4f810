#include "ui/figures/short_names.h"

// A dot or a dash between digits is part of a number or a date.
static bool parts_words(const char *name, size_t at) {
    bool is_in_number =
        at > 0 && strchr("0123456789", name[at - 1]) && strspn(name + at + 1, "0123456789") > 0;
    return strchr(is_in_number ? "_ /" : "_ /.-", name[at]) != NULL;
}

// Whether every name has the first's character so far from its start, or from its end.
static bool all_share(const Terrain *terrain, size_t offset, bool is_from_end) {
    const char *first = terrain->facts[0].name;
    for (int map = 1; map < terrain->map_count; map++) {
        const char *name = terrain->facts[map].name;
        if (is_from_end ? name[strlen(name) - 1 - offset] != first[strlen(first) - 1 - offset]
                        : name[offset] != first[offset])
            return false;
    }
    return true;
}

// The bytes of the whole words that all names have at one end, within the first `most`.
static size_t shared_words(const Terrain *terrain, size_t most, bool is_from_end) {
    const char *first = terrain->facts[0].name;
    size_t shared = 0;
    for (size_t offset = 0; offset < most && all_share(terrain, offset, is_from_end); offset++)
        if (parts_words(first, is_from_end ? strlen(first) - 1 - offset : offset))
            shared = offset + 1;
    return shared;
}

Label short_name_of(const Terrain *terrain, int map) {
    size_t shortest = SIZE_MAX;
    for (int i = 0; i < terrain->map_count; i++)
        if (strlen(terrain->facts[i].name) < shortest)
            shortest = strlen(terrain->facts[i].name);
    size_t most = shortest > 0 && terrain->map_count > 1 ? shortest - 1 : 0;
    size_t tail = shared_words(terrain, most, true);
    size_t head = shared_words(terrain, most - tail, false);
    const char *name = terrain->facts[map].name;
    return label_of("%.*s", (int)(strlen(name) - head - tail), name + head);
}
