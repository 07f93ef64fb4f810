// Finds the option that was meant, by the Damerau-Levenshtein distance in its restricted form: the
// fewest letters to add, drop, replace or swap with a neighbour.
#include <string.h>

#include "options/table.h"

enum { LONGEST = 40, SHORTEST_PART = 3 };

static int edit_distance(const char *a, const char *b) {
    int a_length = (int)strlen(a), b_length = (int)strlen(b);
    int edits[LONGEST + 1][LONGEST + 1] = {{0}}; // between the first so many letters of each
    for (int i = 0; i <= a_length; i++)
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            edits[i][j] = min_int(edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]),
                                  min_int(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                edits[i][j] = min_int(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    return edits[a_length][b_length];
}

// In edits. A name that is cut short or runs on, as "exag" and "water-level" do, counts as close.
static double distance_to(const char *typed, const char *name) {
    double edits = edit_distance(typed, name);
    bool is_part = text_starts_with(name, typed) || text_starts_with(typed, name);
    return is_part && strlen(typed) >= SHORTEST_PART ? fmin(edits, 1 + edits / 100) : edits;
}

const Option *option_nearest(const char *word, size_t length, CommandId command) {
    char typed[LONGEST + 1] = "";
    size_t dashes = strspn(word, "-");
    for (size_t i = dashes; i < length && i - dashes < LONGEST; i++)
        typed[i - dashes] = text_lower(word[i]);
    const Option *nearest = NULL;
    double least = 0.6 + (double)strlen(typed) / 3;
    for (const Option *option = option_table; option->name; option++) {
        double handicap = option_applies(option, command) ? 0 : 0.5;
        double distance = distance_to(typed, option->name + 2) + handicap;
        if (distance < least) {
            least = distance;
            nearest = option;
        }
    }
    return nearest;
}
