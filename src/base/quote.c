#include "base/quote.h"

#include <string.h>

#include "base/text.h"

// Whether it has something, and nothing but letters, digits and these marks.
static bool is_plain(const char *text, const char *marks) {
    for (const char *at = text; *at; at++)
        if (!text_is_letter(*at) && !strchr("0123456789", *at) && !strchr(marks, *at))
            return false;
    return *text != '\0';
}

// Within single quotes a shell takes everything as it is. The quote itself goes outside them, and
// so does a control character, which is spelt in octal so that the line stays one line.
void word_print(FILE *file, const char *text) {
    if (is_plain(text, "+,-./:_")) {
        fputs(text, file);
        return;
    }
    fputc('\'', file);
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte == '\'')
            fputs("'\\''", file);
        else if (byte < ' ' || byte == 0x7F)
            fprintf(file, "'$'\\%03o''", byte);
        else
            fputc(byte, file);
    }
    fputc('\'', file);
}

// PowerShell takes the typographic ones for quotes too.
static bool is_double_quote(uint32_t code) {
    return code == '"' || (code >= 0x201C && code <= 0x201E);
}

// Prints up to the next % or the end, in double quotes, and returns where it stopped.
static const char *print_quoted_run(FILE *file, const char *text) {
    size_t backslashes = 0; // the last characters printed, which a quote must find doubled
    fputc('"', file);
    while (*text && *text != '%') {
        const char *start = text;
        uint32_t code = text_next_character(&text);
        backslashes = code == '\\' ? backslashes + 1 : 0;
        if (is_double_quote(code))
            fputs("''", file);
        else if (code < ' ')
            fputc(' ', file);
        else
            fwrite(start, 1, (size_t)(text - start), file);
    }
    for (; backslashes > 0; backslashes--)
        fputc('\\', file);
    fputc('"', file);
    return text;
}

// Both shells expand %NAME% even within quotes. With each % outside them, the name would start with
// a quote, and no variable's does. To PowerShell a bare comma makes a list.
void word_print_for_windows(FILE *file, const char *text) {
    if (is_plain(text, "+-./:_")) {
        fputs(text, file);
        return;
    }
    if (strpbrk(text, "$`%"))
        fputs(STOP_PARSING " ", file);
    for (text = print_quoted_run(file, text); *text; text = print_quoted_run(file, text + 1))
        fputc('%', file);
}
