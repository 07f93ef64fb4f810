#include "formats/exr_channels.h"

#include <string.h>

#include "base/text.h"
#include "formats/names.h"

typedef enum { RANK_RED, RANK_GREEN, RANK_BLUE, RANK_LUMINANCE, RANK_OTHER, RANK_ALPHA } Rank;

// What follows the last dot.
static const char *last_part(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

static Path layer_of(const char *name) {
    Path layer = path_of(name);
    size_t start = (size_t)(last_part(name) - name);
    layer.text[start > 0 ? start - 1 : 0] = '\0';
    return layer;
}

static Rank rank_of(const char *name) {
    static const char *const letters[] = {"R", "G", "B", "Y", "", "A", NULL};
    static const char *const words[] = {"red", "green", "blue", "luminance", "", "alpha", NULL};
    int rank = text_find(last_part(name), letters);
    if (rank < 0)
        rank = text_find(last_part(name), words);
    return rank < 0 ? RANK_OTHER : (Rank)rank;
}

int exr_compare_channels(const char *a, const char *b) {
    int order = strcmp(layer_of(a).text, layer_of(b).text);
    if (order == 0)
        order = (int)rank_of(a) - (int)rank_of(b);
    return order ? order : strcmp(a, b);
}

// Red, green and blue if the channel is the red of a layer that has all three; else it alone.
static ChannelChoice with_its_colours(const Paths *names, int first) {
    for (int i = 0; i < 3; i++)
        if (first + i >= names->count || rank_of(names->items[first + i]) != (Rank)i ||
            strcmp(layer_of(names->items[first + i]).text, layer_of(names->items[first]).text) != 0)
            return (ChannelChoice){.first = first, .count = 1};
    return (ChannelChoice){.first = first, .count = 3};
}

// A renderer's Z and Depth are distances from its camera, so they do not count as heights.
static bool names_heights(const char *part) {
    Meaning meaning = name_meaning(part);
    return meaning.role == ROLE_HEIGHT && !meaning.is_depth && strlen(part) > 1;
}

static int likelihood_of(const char *name) {
    Path layer = layer_of(name);
    if (rank_of(name) == RANK_ALPHA)
        return 0;
    if (names_heights(last_part(name)) || names_heights(last_part(layer.text)))
        return 4;
    if (!*layer.text)
        return 3;
    return text_same(last_part(layer.text), "Combined") ? 2 : 1;
}

static ChannelChoice choose_likeliest(const Paths *names, Notices *notices) {
    int best = 0, useful = 0;
    for (int i = 0; i < names->count; i++) {
        useful += rank_of(names->items[i]) != RANK_ALPHA;
        if (likelihood_of(names->items[i]) > likelihood_of(names->items[best]))
            best = i;
    }
    ChannelChoice choice = with_its_colours(names, best);
    if (useful > choice.count)
        band_notice(names, best, choice.count == 3 ? "the layer of channel" : "channel", notices);
    return choice;
}

bool exr_choose_channels(const Paths *names, const Band *band, ChannelChoice *choice,
                         Notices *notices, Error *error) {
    if (!band_is_given(band)) {
        *choice = choose_likeliest(names, notices);
        return true;
    }
    *choice = (ChannelChoice){.count = 1};
    if (band_find(band, names, "channel or layer", &choice->first, error))
        return true;
    for (int i = 0; *band->name && i < names->count; i++) {
        Path layer = layer_of(names->items[i]);
        choice->first = i;
        if (text_same(band->name, last_part(names->items[i])))
            return true;
        if (text_same(band->name, layer.text) || text_same(band->name, last_part(layer.text))) {
            *choice = with_its_colours(names, i);
            return true;
        }
    }
    return false;
}
