#include "formats/text/number.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/text.h"

enum { MAX_LENGTH = 400 }; // the largest double, written out in full

typedef struct {
    const char *mark; // NULL if there is none
    bool may_be_grouped;
} Form;

static const char *skip_sign(const char *text) {
    return text + (*text == '-' || *text == '+');
}

static const char *skip_digits(const char *text) {
    while (*text >= '0' && *text <= '9')
        text++;
    return text;
}

static bool find_form(const char *text, Form *form) {
    static const char *const words[] = {"nan", "nan(ind)", "inf", "infinity", NULL};
    *form = (Form){0};
    const char *start = skip_sign(text), *end = skip_digits(start);
    if (*end == '.' || *end == ',') {
        form->mark = end;
        end = skip_digits(end + 1);
        form->may_be_grouped = end - form->mark == 4 && !*end && *start != '0' &&
                               form->mark > start && form->mark - start <= 3;
    }
    bool has_digits = end - start > (form->mark != NULL);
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

static const char *advice_for(const char *text) {
    const char *start = skip_sign(text), *end = skip_digits(start);
    bool is_grouped = end > start && *end && !end[strspn(end, "0123456789.,' \xC2\xA0")];
    return is_grouped ? "; write it with no marks between its thousands" : "";
}

bool number_read(const char *text, long line, Notation *notation, double *value, Error *error) {
    Form form;
    if (!find_form(text, &form))
        return fail(error, "line %ld: '%.60s' is not a number%s", line, text, advice_for(text));
    char with_point[MAX_LENGTH];
    memcpy(with_point, text, strlen(text) + 1);
    if (form.mark) {
        with_point[form.mark - text] = '.';
        Mark *mark = *form.mark == ',' ? &notation->comma : &notation->point;
        if (!form.may_be_grouped)
            mark->is_decimal = true;
        else if (mark->doubtful_line == 0)
            mark->doubtful_line = line;
    }
    *value = strtod(with_point, NULL);
    return true;
}

bool notation_check(const Notation *notation, Error *error) {
    const Mark *point = &notation->point, *comma = &notation->comma;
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
