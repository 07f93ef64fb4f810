// Strings: UTF-8 and numbers.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

// MinGW's stdio is C99's, but to its gcc "printf" means Microsoft's older one.
#if defined(__GNUC__) && !defined(__clang__)
#define PRINTF_LIKE(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define PRINTF_LIKE(format_at)
#endif

enum { REPLACEMENT_CHARACTER = 0xFFFD };

#define BYTE_ORDER_MARK "\xEF\xBB\xBF" // of UTF-8

// A copy for free(), or NULL when memory is out.
char *text_copy(const char *text);

// Copies as much as fits, with '?' for each control character.
void text_printable(char *out, size_t size, const char *text);

// Decodes one character and advances. A byte that is not UTF-8 gives REPLACEMENT_CHARACTER.
uint32_t text_next_character(const char **cursor);

typedef struct {
    char text[5];
} CharacterText;

// The reverse.
CharacterText text_of_character(uint32_t code);

// These know ASCII letters only, in any locale.
bool text_is_letter(char character);
char text_lower(char letter);
char text_upper(char letter);

// Compares, ignoring the case of ASCII letters.
bool text_same(const char *a, const char *b);

// The index of the first that is the same, in a list that ends in NULL; or -1.
int text_find(const char *text, const char *const *list);

bool text_starts_with(const char *text, const char *start);

// Appends to the text in a buffer of `size` bytes, as much as fits.
void text_append(char *text, size_t size, const char *format, ...) PRINTF_LIKE(3);

// The same for a struct whose `text` is an array.
#define text_add(holder, ...) text_append((holder)->text, sizeof(holder)->text, __VA_ARGS__)

// The length of a UTF-8 byte-order mark at the start of the text: 3 or 0.
size_t text_byte_order_mark(const char *text);

// Parses finite numbers with one of `separators` between them. Returns how many, or -1 if the
// text is anything else or holds more than `capacity`.
int text_numbers(const char *text, const char *separators, double *numbers, int capacity);
