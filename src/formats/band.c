#include "formats/band.h"

#include <stdio.h>
#include <string.h>

#include "base/maths.h"
#include "base/text.h"
#include "formats/names.h"

enum { MOST_LISTED = 8 };

typedef struct {
    char text[MESSAGE_SIZE / 2];
} Listing;

// "1 (elevation)", or "1" if it has no name.
static void append_band(Listing *listing, const Paths *names, int index) {
    text_append(listing->text, sizeof listing->text, "%d", index + 1);
    if (*names->items[index])
        text_append(listing->text, sizeof listing->text, " (%.40s)", names->items[index]);
}

static Listing list_bands(const Paths *names) {
    Listing listing = {""};
    for (int i = 0; i < names->count; i++) {
        if (i >= MOST_LISTED && i < names->count - 1)
            continue;
        text_append(listing.text, sizeof listing.text, "%s",
                    i > MOST_LISTED ? " ... " : (i > 0 ? ", " : ""));
        append_band(&listing, names, i);
    }
    return listing;
}

bool band_find(const Band *band, const Paths *names, const char *noun, int *index, Error *error) {
    for (*index = 0; *index < names->count; ++*index)
        if (*band->name ? text_same(band->name, names->items[*index]) : band->number == *index + 1)
            return true;
    char number[16]; // a name may be a number too, such as a year
    snprintf(number, sizeof number, "%d", band->number);
    for (*index = 0; !*band->name && *index < names->count; ++*index)
        if (strcmp(number, names->items[*index]) == 0)
            return true;
    if (*band->name)
        return fail_advising(error, advice_about(REMEDY_BANDS, "%s", list_bands(names).text),
                             "has no %s named '%s'", noun, band->name);
    return fail_advising(error, advice_about(REMEDY_BANDS, "%s", list_bands(names).text),
                         "has no %s %d", noun, band->number);
}

int band_likeliest(const Paths *names) {
    return max_int(names_find(names, ROLE_HEIGHT, NULL), 0);
}

void band_notice(const Paths *names, int index, const char *noun, Notices *notices) {
    Listing chosen = {""};
    append_band(&chosen, names, index);
    notices_advise(notices, advice_about(REMEDY_CHOOSE_BAND, "%s", list_bands(names).text),
                   "%s %s is read", noun, chosen.text);
}
