// A name is split into words, which are looked up in two tables: one of units of length, and one of
// what people call x, y and heights.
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

// Words run together, as in "ussurveyfoot".
typedef struct {
    char text[MAX_WORDS * WORD_SIZE];
} Spelling;

typedef enum { KIND_OTHER, KIND_LETTER, KIND_DIGIT } CharacterKind;

static CharacterKind kind_of(char letter) {
    if (letter >= '0' && letter <= '9')
        return KIND_DIGIT;
    bool is_beyond_ascii = (unsigned char)letter >= 0x80;
    return is_beyond_ascii || text_is_letter(letter) ? KIND_LETTER : KIND_OTHER;
}

static bool continues_word(char last, char next) {
    bool is_hump = last != text_upper(last) && next != text_lower(next); // of camelCase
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

static bool has_any_word(const Words *words, const char *const *list) {
    for (int i = 0; i < words->count; i++)
        if (text_find(words->items[i], list) >= 0)
            return true;
    return false;
}

static bool has_word(const Words *words, const char *word) {
    return has_any_word(words, (const char *[]){word, NULL});
}

// Of the words from `first` up to but not including `end`.
static Spelling spelling_of(const Words *words, int first, int end) {
    Spelling spelling = {""};
    for (int i = first; i < end; i++)
        text_append(spelling.text, sizeof spelling.text, "%s", words->items[i]);
    return spelling;
}

// In metres, or 0 if it is no unit. A plural s does not count.
static double unit_from_spelling(Spelling spelling) {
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
    size_t length = strlen(spelling.text);
    if (length > 2 && spelling.text[length - 1] == 's')
        spelling.text[length - 1] = '\0';
    for (int i = 0; i < COUNT_OF(units); i++)
        if (text_find(spelling.text, units[i].names) >= 0)
            return units[i].metres;
    return 0;
}

typedef struct {
    double metres; // 0 if there is none
    int end;       // the word after it
} UnitMatch;

// The unit that the most words spell, from the `first` on.
static UnitMatch unit_at(const Words *words, int first) {
    for (int end = words->count; end > first; end--) {
        double metres = unit_from_spelling(spelling_of(words, first, end));
        if (metres > 0)
            return (UnitMatch){.metres = metres, .end = end};
    }
    return (UnitMatch){0};
}

double unit_from_name(const char *name) {
    static const char *const no_unit[] = {"", "unknown", "unspecified", "none", NULL};
    Words words = words_of(name);
    if (text_find(words.items[0], no_unit) >= 0)
        return 0;
    UnitMatch unit = unit_at(&words, 0);
    if (unit.metres == 0)
        return NAN;
    // A datum may follow, as in "m NAVD88", but not what makes it an area or a rate.
    bool is_power = unit.end < words.count && is_digits(words.items[unit.end]);
    bool is_rate = strpbrk(name, "/^") || strstr(name, "-1") || has_word(&words, "per");
    return is_power || is_rate ? NAN : unit.metres;
}

bool unit_points_down(const char *name) {
    Words words = words_of(name);
    return has_word(&words, "below");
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
    if (has_any_word(words, other_quantities))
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

// Whether a word would be the unit of a cell size, as in "dem_50cm" or "DEM 5 m", but not in
// "z_2019_ft", "NAVD88 m" or "DEM 5 (ft)".
static bool is_resolution(const Words *words, int unit) {
    const char *number = words->items[unit - 1];
    char mark = words->before[unit];
    if (!is_digits(number) || mark == '(' || mark == '[')
        return false;
    if (!mark)
        return true;
    bool stands_alone = words->before[unit - 1] != 0;
    bool may_be_year = strlen(number) >= 4;
    return stands_alone && !may_be_year;
}

// The first word of the name's unit, which never starts the name; or the number of words.
static int find_unit(const Words *words) {
    for (int i = 1; i < words->count; i++)
        if (!is_resolution(words, i) && unit_at(words, i).metres > 0)
            return i;
    return words->count;
}

Meaning name_meaning(const char *name) {
    Words words = words_of(name);
    int unit = find_unit(&words);
    Meaning meaning = look_up(spelling_of(&words, 0, unit).text);
    if (meaning.role == ROLE_NONE)
        meaning = meaning_in_part(&words);
    meaning.unit_m = unit_at(&words, unit).metres;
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
