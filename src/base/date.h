// Dates of the Gregorian calendar, as ISO 8601 writes them.
#pragma once

#include <stdbool.h>

// Zero is none.
typedef struct {
    int year;
    int month, day; // from 1; 0 if it is not told, which counts as the first
} Date;

typedef struct {
    char text[16];
} DateText;

// Reads YYYY, YYYY-MM or YYYY-MM-DD, and nothing else. The date may still not exist.
bool date_parse(const char *text, Date *date);

// Whether the calendar has it, from the year 1 to 9999.
bool date_exists(Date date);

// Days since 1970-01-01, of a date that exists.
int date_to_days(Date date);

// The date in which a count of days falls, within the years that exist.
Date date_from_days(double days);

// With the parts that it has.
DateText date_text(Date date);
