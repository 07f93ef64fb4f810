// Why something failed. A function that can fail fills in an Error and returns false or NULL.
#pragma once

#include <stdbool.h>

#include "base/advice.h"

enum { MESSAGE_SIZE = 1024 };

typedef enum {
    ERROR_FAILED,     // a file or the machine is at fault
    ERROR_USAGE,      // the request is
    ERROR_MEMORY,     // an allocation failed
    ERROR_GPU_MEMORY, // one of the graphics driver's did
    ERROR_CANCELLED,  // the user stopped the work; see base/log.h
} ErrorKind;

typedef struct {
    ErrorKind kind;
    char text[MESSAGE_SIZE]; // "FILE: cause"
    Advice advice;
} Error;

// Sets it, with no advice.
void error_set(Error *error, ErrorKind kind, const char *format, ...) PRINTF_LIKE(3);

// Puts "NAME: " before the text, for callers that know the file when the callee does not.
void error_prefix(Error *error, const char *name);

// Expressions that fill in the error and are false, for `return fail(error, "...")`.
#define fail(error, ...) (error_set(error, ERROR_FAILED, __VA_ARGS__), false)
#define fail_usage(error, ...) (error_set(error, ERROR_USAGE, __VA_ARGS__), false)
#define fail_advising(error, given, ...)                                                           \
    (error_set(error, ERROR_FAILED, __VA_ARGS__), (error)->advice = (given), false)
#define fail_usage_advising(error, given, ...)                                                     \
    (error_set(error, ERROR_USAGE, __VA_ARGS__), (error)->advice = (given), false)
#define fail_memory(error) (error_set(error, ERROR_MEMORY, "out of memory"), false)
#define fail_in(error, name) (error_prefix(error, name), false)
