#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

void error_set(Error *error, bool is_usage, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vsnprintf(error->text, sizeof error->text, format, args);
    va_end(args);
    error->is_usage = is_usage;
    error->fitting_side = 0;
}

void error_prefix(Error *error, const char *name) {
    Error cause = *error;
    error_set(error, cause.is_usage, "%.600s: %s", name, cause.text);
    error->fitting_side = cause.fitting_side;
}

void error_advise(Error *error, bool is_measuring) {
    if (error->fitting_side == 0)
        return;
    if (is_measuring)
        text_append(error->text, sizeof error->text, "; measure it in parts with --crop");
    else
        text_append(error->text, sizeof error->text,
                    "; use --max-size %d to see a sample of it, or --crop for a part",
                    error->fitting_side);
}

void notices_add(Notices *notices, const char *format, ...) {
    char text[MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    char *line = notices->count < MAX_NOTICES ? text_copy(text) : NULL;
    if (line)
        notices->lines[notices->count++] = line;
    else
        report(text); // no room to keep it, and it must not be lost
}

void notices_add_all(Notices *notices, const char *name, const Notices *more) {
    for (int i = 0; i < more->count; i++)
        notices_add(notices, "%s: %s", name, more->lines[i]);
}

void notices_free(Notices *notices) {
    while (notices->count > 0)
        free(notices->lines[--notices->count]);
}

void report(const char *text) {
    char line[MESSAGE_SIZE];
    text_printable(line, sizeof line, text);
    fprintf(stderr, "terramorph: %s\n", line);
}

void notices_report(Notices *notices) {
    for (int i = 0; i < notices->count; i++)
        report(notices->lines[i]);
    notices_free(notices);
}
