#include "formats/names.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum { MAX_WORDS = 8, WORD_SIZE = 24 };

// Runs of letters, or of digits, in lower case: "POINT_X" is point and x, and so is "pointX".
typedef struct {
    char items[MAX_WORDS][WORD_SIZE];
    char before[MAX_WORDS]; // the mark that parts each from the last; 0 if they touch
    int count;
} Words;

typedef enum { KIND_OTHER, KIND_LETTER, KIND_DIGIT } Kind;

static Kind kind_of(char letter) {
    if (letter >= '0' && letter <= '9')
        return KIND_DIGIT;
    bool is_beyond_ascii = (unsigned char)letter >= 0x80;
    return is_beyond_ascii || text_is_letter(letter) ? KIND_LETTER : KIND_OTHER;
}

static bool continues_word(char last, char next) {
    bool is_hump = last != text_upper(last) && next != text_lower(next);
    return kind_of(next) == kind_of(last) && !is_hump;
}

static Words words_of(const char *name) {
    Words words = {0};
    while (*name && words.count < MAX_WORDS) {
        if (kind_of(*name) == KIND_OTHER) {
            words.before[words.count] = *name++;
            continue;
        }
        char *word = words.items[words.count++];
        int length = 0;
        do {
            if (length < WORD_SIZE - 1)
                word[length++] = text_lower(*name);
            name++;
        } while (continues_word(name[-1], *name));
    }
    return words;
}

static bool is_digits(const char *word) {
    return kind_of(*word) == KIND_DIGIT;
}

static bool has_word(const Words *words, const char *const *list) {
    for (int i = 0; i < words->count; i++)
        if (text_find(words->items[i], list) >= 0)
            return true;
    return false;
}

// Spellings are without spaces and without a plural s. 0 if it is not one of them.
static double unit_from_spelling(const char *spelling) {
    static const struct {
        double metres;
        const char *names[8];
    } units[] = {
        {1, {"m", "metre", "meter", "masl"}},
        {FOOT_M, {"ft", "foot", "feet", "internationalfoot", "internationalfeet"}},
        {US_FOOT_M, {"ussurveyfoot", "ussurveyfeet", "usfeet", "usft", "sft", "ftu", "footu"}},
        {0.1, {"dm", "decimetre", "decimeter"}},
        {0.01, {"cm", "centimetre", "centimeter"}},
        {0.001, {"mm", "millimetre", "millimeter"}},
        {1000, {"km", "kilometre", "kilometer"}},
    };
    char singular[MAX_WORDS * WORD_SIZE] = "";
    size_t length = strlen(spelling);
    text_append(singular, sizeof singular, "%.*s",
                (int)length - (length > 2 && spelling[length - 1] == 's'), spelling);
    for (int i = 0; i < COUNT_OF(units); i++)
        if (text_find(singular, units[i].names) >= 0)
            return units[i].metres;
    return 0;
}

// The unit that the most words spell, from the `first` on, or 0. `end` is the word after them.
static double unit_at(const Words *words, int first, int *end) {
    char spelling[MAX_WORDS * WORD_SIZE] = "";
    double found_m = 0;
    for (int i = first; i < words->count; i++) {
        text_append(spelling, sizeof spelling, "%s", words->items[i]);
        double unit_m = unit_from_spelling(spelling);
        if (unit_m > 0) {
            found_m = unit_m;
            *end = i + 1;
        }
    }
    return found_m;
}

double unit_from_name(const char *name) {
    static const char *const no_unit[] = {"", "unknown", "unspecified", "none", NULL};
    Words words = words_of(name);
    if (text_find(words.items[0], no_unit) >= 0)
        return 0;
    int end = 0;
    double unit_m = unit_at(&words, 0, &end);
    // A datum may follow, as in "m NAVD88", but not what makes it an area or a rate.
    bool is_power = end < words.count && is_digits(words.items[end]);
    bool is_rate = strpbrk(name, "/^") || strstr(name, "-1") ||
                   has_word(&words, (const char *[]){"per", NULL});
    return unit_m > 0 && !is_power && !is_rate ? unit_m : NAN;
}

bool unit_points_down(const char *name) {
    Words words = words_of(name);
    return has_word(&words, (const char *[]){"below", NULL});
}

static const struct {
    Meaning meaning;
    const char *names[20];
} vocabulary[] = {
    {{.role = ROLE_X, .certainty = NAME_CERTAIN},
     {"x", "east", "easting", "eastings", "xcoord", "utmx", "rechtswert"}},
    {{.role = ROLE_Y, .certainty = NAME_CERTAIN},
     {"y", "north", "northing", "northings", "ycoord", "utmy", "hochwert"}},
    {{.role = ROLE_X, .certainty = NAME_LIKELY, .is_degrees = true},
     {"lon", "long", "lng", "longitude"}},
    {{.role = ROLE_Y, .certainty = NAME_LIKELY, .is_degrees = true}, {"lat", "latitude"}},
    {{.role = ROLE_X, .certainty = NAME_GUESSED}, {"e"}},
    {{.role = ROLE_Y, .certainty = NAME_GUESSED}, {"n"}},
    {{.role = ROLE_HEIGHT, .certainty = NAME_CERTAIN},
     {"z", "zcoord", "elevation", "elev", "ele", "height", "altitude", "alt", "dem", "dtm", "dsm",
      "topo", "topography", "bathymetry", "displacement"}},
    {{.role = ROLE_HEIGHT, .certainty = NAME_LIKELY, .is_depth = true}, {"depth", "depths"}},
    {{.role = ROLE_HEIGHT, .certainty = NAME_GUESSED}, {"h", "rl", "gridcode"}},
    {{.role = ROLE_INDEX, .certainty = NAME_GUESSED},
     {"", "id", "fid", "oid", "objectid", "pointid", "index", "band", "spatialref", "unnamed0"}},
};

static Meaning look_up(const char *word) {
    for (int i = 0; i < COUNT_OF(vocabulary); i++)
        if (text_find(word, vocabulary[i].names) >= 0)
            return vocabulary[i].meaning;
    return (Meaning){0};
}

// Of a name such as "point_x" or "ground elevation", by its one telling word.
static Meaning meaning_in_part(const Words *words) {
    static const char *const other_quantities[] = {"error", "err",  "std",         "sd",
                                                   "sigma", "rmse", "uncertainty", "accuracy",
                                                   "geoid", "snow", NULL};
    Meaning found = {0};
    if (has_word(words, other_quantities))
        return found;
    for (int i = 0; i < words->count; i++) {
        Meaning meaning = look_up(words->items[i]);
        if (meaning.certainty < NAME_LIKELY)
            continue;
        if (found.role != ROLE_NONE && found.role != meaning.role)
            return (Meaning){0};
        found.role = meaning.role;
        found.certainty = NAME_IN_PART;
        found.is_degrees |= meaning.is_degrees;
        found.is_depth |= meaning.is_depth;
    }
    return found;
}

// As in "dem_50cm" or "DEM 5 m", but not in "z_2019_ft", "NAVD88 m" or "DEM 5 (ft)".
static bool is_resolution(const Words *words, int unit) {
    const char *last = words->items[unit - 1];
    char before = words->before[unit];
    if (!is_digits(last) || before == '(' || before == '[')
        return false;
    return !before || (words->before[unit - 1] && strlen(last) < 4);
}

Meaning name_meaning(const char *name) {
    Words words = words_of(name);
    double unit_m = 0;
    char before_unit[MAX_WORDS * WORD_SIZE] = "";
    for (int i = 0, end; i < words.count && unit_m == 0; i++) {
        unit_m = i > 0 && !is_resolution(&words, i) ? unit_at(&words, i, &end) : 0;
        if (unit_m == 0)
            text_append(before_unit, sizeof before_unit, "%s", words.items[i]);
    }
    Meaning meaning = look_up(before_unit);
    if (meaning.role == ROLE_NONE)
        meaning = meaning_in_part(&words);
    meaning.unit_m = unit_m;
    return meaning;
}

int names_find(const Paths *names, Role role, bool *is_doubtful) {
    int best = -1;
    Certainty best_certainty = NAME_UNKNOWN;
    bool has_rival = false;
    for (int i = 0; i < names->count; i++) {
        Meaning meaning = name_meaning(names->items[i]);
        if (meaning.role != role || meaning.certainty < best_certainty)
            continue;
        has_rival = meaning.certainty == best_certainty;
        if (!has_rival)
            best = i;
        best_certainty = meaning.certainty;
    }
    if (is_doubtful && has_rival)
        *is_doubtful = true;
    return best;
}
