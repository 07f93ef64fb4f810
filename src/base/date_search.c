#include "base/date_search.h"

#include <string.h>

#include "base/text.h"

// Four digits alone are a year only up to the second of these. Soon after it come the sizes 2048
// and 2049, and EPSG codes in wide use, such as 2056 and 2154.
enum { FIRST_YEAR = 1800, LAST_LONE_YEAR = 2039, LAST_YEAR = 2199 };

static const char DIGITS[] = "0123456789";

// Words that make the number after them a code or a tile's place, and the one before a size.
static const char *const code_words[] = {"epsg", "srid", "crs", NULL};
static const char *const axis_words[] = {"x", "y", "z", "n", "e", "s", "w", "v", NULL};
static const char *const unit_words[] = {"m", "cm", "mm", "km", "ft", "px", "p", "k", "x", NULL};
static const char *const month_words[] = {
    "jan",  "feb",    "mar",       "apr",     "may",      "jun",      "jul",   "aug",   "sep",
    "sept", "oct",    "nov",       "dec",     "january",  "february", "march", "april", "june",
    "july", "august", "september", "october", "november", "december", NULL};

// A run of digits.
typedef struct {
    const char *start, *end;
    int length;
} Number;

typedef struct {
    char text[12]; // empty if there is none, or it is longer than any that matters
} Word;

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool is_separator(char character) {
    return character != '\0' && strchr("-_./ ", character);
}

static Number number_at(const char *start) {
    size_t length = strspn(start, DIGITS);
    return (Number){.start = start, .end = start + length, .length = (int)length};
}

static int value_of(const char *digits, int count) {
    int value = 0;
    for (int i = 0; i < count; i++)
        value = 10 * value + (digits[i] - '0');
    return value;
}

static Word word_at(const char *start) {
    Word word = {""};
    for (size_t i = 0; text_is_letter(start[i]); i++) {
        if (i + 1 == sizeof word.text)
            return (Word){""};
        word.text[i] = start[i];
    }
    return word;
}

static bool is_among(Word word, const char *const *words) {
    return text_find(word.text, words) >= 0;
}

static Word word_before(const char *text, const char *end) {
    const char *start = end;
    while (start > text && text_is_letter(start[-1]))
        start--;
    return word_at(start);
}

// As in 10m, 0.5m and 1920x1080.
static bool is_size(Number number) {
    const char *end = number.end;
    if (number.length == 1 && *end == '.' && is_digit(end[1]))
        end = number_at(end + 1).end;
    return is_among(word_at(end), unit_words);
}

static bool is_code(const char *text, Number number) {
    const char *start = number.start;
    if (is_among(word_before(text, start), axis_words) && number.length == 4)
        return true;
    if (start > text && (is_separator(start[-1]) || start[-1] == ':'))
        start--;
    return is_among(word_before(text, start), code_words);
}

// The month or day that follows after a separator. Its length is 0 if there is none.
static Number part_after(Number number) {
    if (!is_separator(*number.end))
        return (Number){0};
    Number part = number_at(number.end + 1);
    return part.length > 2 || is_size(part) ? (Number){0} : part;
}

// How many numbers that could be days or months lead up to it, as the two of 01-06-2019 do.
static int parts_before(const char *text, Number number) {
    int count = 0;
    for (const char *end = number.start; end > text && is_separator(end[-1]); count++) {
        const char *start = end - 1;
        while (start > text && is_digit(start[-1]))
            start--;
        Number part = number_at(start);
        bool ends_a_word = start > text && text_is_letter(start[-1]);
        if (start == end - 1 || part.length > 2 || ends_a_word || value_of(start, part.length) > 31)
            break;
        end = start;
    }
    return count;
}

static bool names_a_month(const char *text) {
    for (const char *at = text; *at; at++)
        if ((at == text || !text_is_letter(at[-1])) && is_among(word_at(at), month_words))
            return true;
    return false;
}

static bool is_year(int year, int last) {
    return year >= FIRST_YEAR && year <= last;
}

static DateSearch outcome_of(const char *text, Date date, const char *end, bool is_clear) {
    return (DateSearch){.outcome = is_clear && date_exists(date) ? SEARCH_FOUND : SEARCH_UNCLEAR,
                        .date = date,
                        .end = (size_t)(end - text)};
}

// A date that starts with four digits of their own.
static DateSearch read_in_parts(const char *text, Number year) {
    Date date = {.year = value_of(year.start, 4)};
    Number month = part_after(year);
    Number day = month.length > 0 ? part_after(month) : (Number){0};
    if (!is_year(date.year, day.length > 0 ? LAST_YEAR : LAST_LONE_YEAR))
        return (DateSearch){0};
    int leading = parts_before(text, year);
    if (month.length == 0) {
        // In 2019_0601 the rest may be a month and a day, or anything else.
        Number next = is_separator(*year.end) ? number_at(year.end + 1) : (Number){0};
        bool may_go_on = next.length == 4 && value_of(next.start, 2) <= 12 &&
                         value_of(next.start + 2, 2) >= 1 && value_of(next.start + 2, 2) <= 31;
        return outcome_of(text, date, year.end, !leading && !may_go_on && !names_a_month(text));
    }
    date.month = value_of(month.start, month.length);
    if (day.length == 0)
        return outcome_of(text, date, month.end, !leading && month.length == 2 && date.month > 0);
    date.day = value_of(day.start, day.length);
    // With underscores, single digits are as likely the place of a tile.
    bool is_usual =
        (month.length == 2 && day.length == 2) || (*year.end == '-' && *month.end == '-');
    return outcome_of(text, date, day.end,
                      leading < 2 && is_usual && date.month > 0 && date.day > 0);
}

// YYYYMM, YYYYMMDD, or that and a time.
static DateSearch read_joined(const char *text, Number number) {
    const char *digits = number.start;
    Date date = {.year = value_of(digits, 4), .month = value_of(digits + 4, 2)};
    if (number.length == 6) {
        if (!is_year(date.year, LAST_LONE_YEAR))
            return (DateSearch){0};
        bool may_be_yymmdd = date.year % 100 >= 1 && date.year % 100 <= 12;
        return outcome_of(text, date, number.end, date.month > 0 && !may_be_yymmdd);
    }
    if (!is_year(date.year, LAST_YEAR)) {
        bool ends_in_year = number.length == 8 && is_year(value_of(digits + 4, 4), LAST_LONE_YEAR);
        return (DateSearch){.outcome = ends_in_year ? SEARCH_UNCLEAR : SEARCH_NONE};
    }
    date.day = value_of(digits + 6, 2);
    return outcome_of(text, date, number.end, date.month > 0 && date.day > 0);
}

static DateSearch read_number(const char *text, Number number) {
    if (is_size(number) || is_code(text, number))
        return (DateSearch){0};
    if (number.length == 4)
        return read_in_parts(text, number);
    if (number.length == 6 || number.length == 8 || number.length == 12 || number.length == 14)
        return read_joined(text, number);
    return (DateSearch){0};
}

// The length of a time of day that follows a date, as in T1930 or _201530.
static size_t time_length(const char *after) {
    if (*after != 'T' && !is_separator(*after))
        return 0;
    Number time = number_at(after + 1);
    bool is_time = time.length == 6 || (time.length == 4 && *after == 'T');
    return is_time && value_of(time.start, 2) < 24 ? (size_t)(time.end - after) : 0;
}

// Whether one says only what the other does, as 2019 and 2019-06-01.
static bool agree(Date a, Date b) {
    if (a.year != b.year || (a.month && b.month && a.month != b.month))
        return false;
    return !a.day || !b.day || a.day == b.day;
}

static DateSearch search_text(const char *text) {
    DateSearch best = {0};
    for (const char *at = strpbrk(text, DIGITS); at; at = strpbrk(at, DIGITS)) {
        Number number = number_at(at);
        DateSearch next = read_number(text, number);
        at = number.end;
        if (next.outcome == SEARCH_NONE)
            continue;
        if (next.outcome == SEARCH_UNCLEAR)
            return next;
        at = text + next.end;
        if (next.date.day > 0)
            at += time_length(at);
        if (best.outcome == SEARCH_FOUND && !agree(best.date, next.date))
            return (DateSearch){.outcome = SEARCH_SEVERAL};
        if (next.date.month >= best.date.month && next.date.day >= best.date.day)
            best = next;
    }
    return best;
}

DateSearch date_search(const char *path) {
    for (size_t start = strlen(path); start-- > 0;) {
        if (start > 0 && path[start - 1] != '/')
            continue;
        DateSearch search = search_text(path + start);
        search.end += start;
        if (search.outcome != SEARCH_NONE)
            return search;
    }
    return (DateSearch){0};
}
