#include "base/date.h"

#include <string.h>

#include "base/maths.h"
#include "base/text.h"

enum { LAST_YEAR = 9999, DAYS_BEFORE_1970 = 719162 };

// Reads exactly so many digits, and advances.
static bool take_digits(const char **cursor, size_t count, int *number) {
    if (strspn(*cursor, "0123456789") != count)
        return false;
    *number = (int)strtol(*cursor, NULL, 10);
    *cursor += count;
    return true;
}

// A part that is written as 00 is not one that is left out, so it gets a value that cannot exist.
static bool take_part(const char **cursor, int *part) {
    if (**cursor != '-')
        return true;
    ++*cursor;
    if (!take_digits(cursor, 2, part))
        return false;
    if (*part == 0)
        *part = -1;
    return true;
}

bool date_parse(const char *text, Date *date) {
    *date = (Date){0};
    if (!take_digits(&text, 4, &date->year))
        return false;
    if (!take_part(&text, &date->month) || !take_part(&text, &date->day))
        return false;
    return *text == '\0';
}

static int days_in_month(int year, int month) {
    static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return days[month - 1] + (month == 2 && is_leap);
}

bool date_exists(Date date) {
    if (date.year < 1 || date.year > LAST_YEAR || date.month < 0 || date.month > 12)
        return false;
    if (date.month == 0)
        return date.day == 0;
    return date.day >= 0 && date.day <= days_in_month(date.year, date.month);
}

int date_to_days(Date date) {
    int years = date.year - 1;
    int days = 365 * years + years / 4 - years / 100 + years / 400;
    for (int month = 1; month < date.month; month++)
        days += days_in_month(date.year, month);
    return days + max_int(date.day - 1, 0) - DAYS_BEFORE_1970;
}

Date date_from_days(double days) {
    int last = date_to_days((Date){.year = LAST_YEAR, .month = 12, .day = 31});
    int whole = (int)floor(clamp(days, -DAYS_BEFORE_1970, last));
    Date date = {.year = 1 + (whole + DAYS_BEFORE_1970) / 366, .month = 1};
    while (date_to_days((Date){.year = date.year + 1}) <= whole)
        date.year++;
    date.day = 1 + whole - date_to_days(date);
    while (date.day > days_in_month(date.year, date.month)) {
        date.day -= days_in_month(date.year, date.month);
        date.month++;
    }
    return date;
}

DateText date_text(Date date) {
    DateText written = {""};
    text_append(written.text, sizeof written.text, "%04d", date.year);
    if (date.month > 0)
        text_append(written.text, sizeof written.text, "-%02d", date.month);
    if (date.day > 0)
        text_append(written.text, sizeof written.text, "-%02d", date.day);
    return written;
}
