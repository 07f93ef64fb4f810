#include "formats/exr_channels.h"

#include <string.h>

#include "base/text.h"
#include "formats/names.h"

typedef enum { RANK_RED, RANK_GREEN, RANK_BLUE, RANK_LUMINANCE, RANK_OTHER, RANK_ALPHA } Rank;

// How likely a channel is to hold the heights, from least to most.
typedef enum {
    CLAIM_ALPHA,
    CLAIM_ANY_LAYER,
    CLAIM_COMBINED_LAYER, // Blender's finished picture
    CLAIM_NO_LAYER,
    CLAIM_NAMED_HEIGHT,
} Claim;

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

static int compare_layers(const char *a, const char *b) {
    return strcmp(layer_of(a).text, layer_of(b).text);
}

int exr_compare_channels(const char *a, const char *b) {
    int order = compare_layers(a, b);
    if (order != 0)
        return order;
    if (rank_of(a) != rank_of(b))
        return (int)rank_of(a) - (int)rank_of(b);
    return strcmp(a, b);
}

static bool starts_rgb(const Paths *names, int first) {
    if (first + 3 > names->count)
        return false;
    for (int colour = RANK_RED; colour <= RANK_BLUE; colour++) {
        const char *name = names->items[first + colour];
        if (rank_of(name) != (Rank)colour || compare_layers(name, names->items[first]) != 0)
            return false;
    }
    return true;
}

// Red, green and blue if the channel is the red of a layer that has all three; else it alone.
static ChannelChoice with_its_colours(const Paths *names, int first) {
    return (ChannelChoice){.first = first, .count = starts_rgb(names, first) ? 3 : 1};
}

// A renderer's Z and Depth are distances from its camera, so they do not count as heights.
static bool names_heights(const char *part) {
    Meaning meaning = name_meaning(part);
    return meaning.role == ROLE_HEIGHT && !meaning.is_depth && strlen(part) > 1;
}

static Claim claim_of(const char *name) {
    Path layer = layer_of(name);
    if (rank_of(name) == RANK_ALPHA)
        return CLAIM_ALPHA;
    if (names_heights(last_part(name)) || names_heights(last_part(layer.text)))
        return CLAIM_NAMED_HEIGHT;
    if (!*layer.text)
        return CLAIM_NO_LAYER;
    return text_same(last_part(layer.text), "Combined") ? CLAIM_COMBINED_LAYER : CLAIM_ANY_LAYER;
}

static ChannelChoice choose_likeliest(const Paths *names, Notices *notices) {
    int best = 0;
    int useful = 0;
    for (int i = 0; i < names->count; i++) {
        Claim claim = claim_of(names->items[i]);
        if (claim != CLAIM_ALPHA)
            useful++;
        if (claim > claim_of(names->items[best]))
            best = i;
    }
    ChannelChoice choice = with_its_colours(names, best);
    if (useful > choice.count)
        band_notice(names, best, choice.count == 3 ? "the layer of channel" : "channel", notices);
    return choice;
}

// By the name of a layer, or the last part of a channel's or a layer's.
static bool find_by_part(const Paths *names, const char *wanted, ChannelChoice *choice) {
    for (int i = 0; i < names->count; i++) {
        if (text_same(wanted, last_part(names->items[i]))) {
            *choice = (ChannelChoice){.first = i, .count = 1};
            return true;
        }
        Path layer = layer_of(names->items[i]);
        if (text_same(wanted, layer.text) || text_same(wanted, last_part(layer.text))) {
            *choice = with_its_colours(names, i);
            return true;
        }
    }
    return false;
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
    // If this finds none either, the error from above stands.
    return *band->name && find_by_part(names, band->name, choice);
}
