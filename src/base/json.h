// Writes JSON to a stream, with the commas and the escaping done.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// Start with `Json json = {.file = stdout}`. Inside an array, and at the top, keys are NULL.
typedef struct {
    FILE *file;
    bool needs_comma;
} Json;

// `bracket` is '{' or '[', then '}' or ']'.
void json_open(Json *json, const char *key, char bracket);
void json_close(Json *json, char bracket);

// Bytes that are not UTF-8 become U+FFFD.
void json_string(Json *json, const char *key, const char *text);

// Reads back as the same double. NaN and infinity become null.
void json_number(Json *json, const char *key, double number);
void json_bool(Json *json, const char *key, bool value);

// For text that is JSON already.
void json_raw(Json *json, const char *key, const char *text);
