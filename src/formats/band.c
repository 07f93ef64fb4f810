#include "formats/band.h"

#include <stdio.h>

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

// The first few, and the last.
static Listing list_bands(const Paths *names) {
    Listing listing = {""};
    for (int i = 0; i < names->count; i++) {
        if (i >= MOST_LISTED && i < names->count - 1)
            continue;
        if (i > 0)
            text_append(listing.text, sizeof listing.text, "%s", i > MOST_LISTED ? " ... " : ", ");
        append_band(&listing, names, i);
    }
    return listing;
}

static int find_by_name(const char *name, const Paths *names) {
    for (int i = 0; i < names->count; i++)
        if (text_same(name, names->items[i]))
            return i;
    return -1;
}

// Past the last band, a number may be a name, such as a year.
static int find_by_number(int number, const Paths *names) {
    if (number >= 1 && number <= names->count)
        return number - 1;
    char name[16];
    snprintf(name, sizeof name, "%d", number);
    return find_by_name(name, names);
}

bool band_find(const Band *band, const Paths *names, const char *noun, int *index, Error *error) {
    int found = *band->name ? find_by_name(band->name, names) : find_by_number(band->number, names);
    if (found >= 0) {
        *index = found;
        return true;
    }
    Advice bands = advice_about(REMEDY_BANDS, "%s", list_bands(names).text);
    if (*band->name)
        return fail_advising(error, bands, "has no %s named '%s'", noun, band->name);
    return fail_advising(error, bands, "has no %s %d", noun, band->number);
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
