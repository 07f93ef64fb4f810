#include "formats/text/number.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/text.h"

enum { MAX_LENGTH = 400 }; // the largest double, written out in full

#define NO_BREAK_SPACE "\xC2\xA0"

// How a number is written.
typedef struct {
    const char *mark;    // its point or comma; NULL if it has none
    bool may_be_grouped; // the mark could part thousands
} Form;

static const char *skip_sign(const char *text) {
    return text + (*text == '-' || *text == '+');
}

static const char *skip_digits(const char *text) {
    while (*text >= '0' && *text <= '9')
        text++;
    return text;
}

// As in 1,200 or 350.000: one to three digits with no leading zero, the mark, and three more.
static bool looks_grouped(const char *start, const char *mark, const char *end) {
    bool is_leading_group = mark > start && mark - start <= 3 && *start != '0';
    return is_leading_group && end == mark + 4 && !*end;
}

// False if it is no number.
static bool find_form(const char *text, Form *form) {
    static const char *const words[] = {"nan", "nan(ind)", "inf", "infinity", NULL};
    *form = (Form){0};
    const char *start = skip_sign(text);
    const char *end = skip_digits(start);
    bool has_digits = end > start;
    if (*end == '.' || *end == ',') {
        form->mark = end;
        end = skip_digits(form->mark + 1);
        has_digits |= end > form->mark + 1;
        form->may_be_grouped = looks_grouped(start, form->mark, end);
    }
    if (!has_digits)
        return text_find(start, words) >= 0;
    if (*end == 'e' || *end == 'E') {
        const char *exponent = skip_sign(end + 1);
        end = skip_digits(exponent);
        if (end == exponent)
            return false;
    }
    return !*end && end - text < MAX_LENGTH;
}

bool number_is_valid(const char *text) {
    Form form;
    return find_form(text, &form);
}

bool number_is_missing(const char *text) {
    static const char *const words[] = {"", "NA", "N/A", "#N/A", "null", "none", NULL};
    return text_find(text, words) >= 0;
}

// Whether a text that is no number would be one without its marks, apostrophes and spaces.
static bool has_groups(const char *text) {
    const char *start = skip_sign(text);
    const char *rest = skip_digits(start);
    if (rest == start || !*rest)
        return false;
    return strspn(rest, "0123456789.,' " NO_BREAK_SPACE) == strlen(rest);
}

static void note_mark(Notation *notation, Form form, long line) {
    Mark *mark = *form.mark == ',' ? &notation->comma : &notation->point;
    if (!form.may_be_grouped)
        mark->is_decimal = true;
    else if (mark->doubtful_line == 0)
        mark->doubtful_line = line;
}

bool number_read(const char *text, long line, Notation *notation, double *value, Error *error) {
    Form form;
    if (!find_form(text, &form))
        return fail(error, "line %ld: '%.60s' is not a number%s", line, text,
                    has_groups(text) ? "; write it with no marks between its thousands" : "");
    char with_point[MAX_LENGTH];
    memcpy(with_point, text, strlen(text) + 1);
    if (form.mark) {
        with_point[form.mark - text] = '.';
        note_mark(notation, form, line);
    }
    *value = strtod(with_point, NULL);
    return true;
}

bool notation_check(const Notation *notation, Error *error) {
    const Mark *point = &notation->point;
    const Mark *comma = &notation->comma;
    if (comma->doubtful_line && (!comma->is_decimal || point->is_decimal))
        return fail(error,
                    "line %ld: a comma before three digits may mark decimals or thousands; write a "
                    "point, or nothing",
                    comma->doubtful_line);
    if (point->doubtful_line && comma->is_decimal)
        return fail(error,
                    "line %ld: among decimal commas, a point before three digits may mark "
                    "thousands; write all the numbers one way, with no such mark",
                    point->doubtful_line);
    return true;
}

float number_to_sample(double value) {
    return fabs(value) <= FLT_MAX ? (float)value : NAN;
}
