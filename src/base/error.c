#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(Error *error, ErrorKind kind, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vsnprintf(error->text, sizeof error->text, format, args);
    va_end(args);
    error->kind = kind;
    error->advice = advice(REMEDY_NONE);
}

void error_prefix(Error *error, const char *name) {
    Error cause = *error;
    error_set(error, cause.kind, "%.600s: %s", name, cause.text);
    error->advice = cause.advice;
}
