// cJSON, which reads our JSON, does not write it: it prints 0.1 + 0.2 as 0.3, which is another
// double, and passes on bytes that are not UTF-8.
#include "base/json.h"

#include <math.h>

#include "base/text.h"

static void write_quoted(FILE *file, const char *text) {
    fputc('"', file);
    while (*text) {
        const char *start = text;
        uint32_t code = text_next_character(&text);
        if (code == '"' || code == '\\')
            fprintf(file, "\\%c", (char)code);
        else if (code < ' ' || code == REPLACEMENT_CHARACTER)
            fprintf(file, "\\u%04x", code);
        else
            fwrite(start, 1, (size_t)(text - start), file);
    }
    fputc('"', file);
}

static void begin_value(Json *json, const char *key) {
    if (json->needs_comma)
        fputs(", ", json->file);
    if (key) {
        write_quoted(json->file, key);
        fputs(": ", json->file);
    }
    json->needs_comma = true;
}

void json_open(Json *json, const char *key, char bracket) {
    begin_value(json, key);
    fputc(bracket, json->file);
    json->needs_comma = false;
}

void json_close(Json *json, char bracket) {
    fputc(bracket, json->file);
    json->needs_comma = true;
}

void json_string(Json *json, const char *key, const char *text) {
    begin_value(json, key);
    write_quoted(json->file, text);
}

void json_number(Json *json, const char *key, double number) {
    begin_value(json, key);
    if (!isfinite(number)) {
        fputs("null", json->file);
        return;
    }
    char text[32];
    snprintf(text, sizeof text, "%.15g", number);
    if (strtod(text, NULL) != number)
        snprintf(text, sizeof text, "%.17g", number);
    fputs(text, json->file);
}

void json_bool(Json *json, const char *key, bool value) {
    begin_value(json, key);
    fputs(value ? "true" : "false", json->file);
}

void json_raw(Json *json, const char *key, const char *text) {
    begin_value(json, key);
    fputs(text, json->file);
}
