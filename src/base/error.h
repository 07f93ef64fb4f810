// Failures and notices, as text for people. Code returns them; only the commands print them.
#pragma once

#include <stdbool.h>

#ifdef __GNUC__
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define PRINTF_LIKE(format_at)
#endif

enum { MESSAGE_SIZE = 1024, MAX_NOTICES = 400 };

typedef struct {
    char text[MESSAGE_SIZE]; // "FILE: cause; remedy"
    bool is_usage;           // the command line is at fault, not a file or the machine
    int fitting_side;        // if the grid was too large: a side that would fit; else 0
} Error;

void error_set(Error *error, bool is_usage, const char *format, ...) PRINTF_LIKE(3);

// Puts "NAME: " before the text, for callers that know the file when the callee does not.
void error_prefix(Error *error, const char *name);

// Ends the error of a grid that was too large with the ways round that. A sample of the maps will
// do to look at, but never to measure.
void error_advise(Error *error, bool is_measuring);

// Expressions that fill in the error and are false, for `return fail(error, "...")`.
#define fail(error, ...) (error_set(error, false, __VA_ARGS__), false)
#define fail_usage(error, ...) (error_set(error, true, __VA_ARGS__), false)
#define fail_in(error, name) (error_prefix(error, name), false)

// Guesses and caveats that do not stop the work. Zero is the empty list. Not thread-safe.
typedef struct {
    int count;
    char *lines[MAX_NOTICES];
} Notices;

void notices_add(Notices *notices, const char *format, ...) PRINTF_LIKE(2);
// Copies notices, with "NAME: " before each.
void notices_add_all(Notices *notices, const char *name, const Notices *more);

void notices_free(Notices *notices);

// Writes "terramorph: TEXT" to stderr as one line, whatever control characters a file name held.
void report(const char *text);

// Reports each notice and empties the list.
void notices_report(Notices *notices);
