#include "base/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

char *text_copy(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    if (copy)
        memcpy(copy, text, size);
    return copy;
}

void text_printable(char *out, size_t size, const char *text) {
    snprintf(out, size, "%s", text);
    for (; *out; out++)
        if ((unsigned char)*out < ' ' || *out == 0x7F)
            *out = '?';
}

// UTF-8, as RFC 3629 gives it: the first byte says how many follow, and each of those adds six
// bits.
uint32_t text_next_character(const char **cursor) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000}; // that needs so many to follow
    const unsigned char *bytes = (const unsigned char *)*cursor;
    *cursor += 1;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4)
        return REPLACEMENT_CHARACTER;
    int following = 1 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t code = bytes[0] & (0x3FU >> following);
    for (int i = 1; i <= following; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return REPLACEMENT_CHARACTER;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    if (code < smallest[following] || code > 0x10FFFF || is_surrogate)
        return REPLACEMENT_CHARACTER;
    *cursor += following;
    return code;
}

CharacterText text_of_character(uint32_t code) {
    static const uint32_t marks[] = {0, 0xC0, 0xE0, 0xF0}; // of a first byte that so many follow
    int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    CharacterText out = {""};
    for (int i = following; i > 0; i--, code >>= 6)
        out.text[i] = (char)(0x80 | (code & 0x3F));
    out.text[0] = (char)(marks[following] | code);
    return out;
}

// Not tolower: in a Turkish locale, the lower case of I is not i.
char text_lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

char text_upper(char letter) {
    return (char)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
}

bool text_is_letter(char character) {
    return text_lower(character) != text_upper(character);
}

bool text_same(const char *a, const char *b) {
    for (; text_lower(*a) == text_lower(*b); a++, b++)
        if (!*a)
            return true;
    return false;
}

int text_find(const char *text, const char *const *list) {
    for (int i = 0; list[i]; i++)
        if (text_same(text, list[i]))
            return i;
    return -1;
}

bool text_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

void text_append(char *text, size_t size, const char *format, ...) {
    size_t used = strlen(text);
    va_list args;
    va_start(args, format);
    vsnprintf(text + used, size - used, format, args);
    va_end(args);
}

size_t text_byte_order_mark(const char *text) {
    return text_starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
}

int text_numbers(const char *text, const char *separators, double *numbers, int capacity) {
    for (int i = 0; i < capacity; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        // strtod also reads hexadecimal, which would take the size "0x16" for one number.
        bool is_hexadecimal = strcspn(text, "xX") < (size_t)(end - text);
        if (end == text || is_hexadecimal || !isfinite(numbers[i]))
            return -1;
        if (!*end)
            return i + 1;
        if (!strchr(separators, *end))
            return -1;
        text = end + 1;
    }
    return -1;
}
