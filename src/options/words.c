#include "options/words.h"

#include <string.h>

#include "base/memory.h"
#include "platform/file.h"

#define BLANKS " \t\f\v"
#define LINE_ENDS "\r\n"

enum { MOST_BYTES = 1 << 20 };

// Files

char *words_read_file(const char *path, const char *kind, Error *error) {
    File file;
    if (!file_open(&file, path, error))
        return NULL;
    char *text = NULL;
    if (file.size > MOST_BYTES)
        error_set(error, ERROR_FAILED, "is over 1 MiB, so it is no %s", kind);
    else
        text = (char *)file_read_all(&file, error);
    if (text && strlen(text) != file.size) {
        error_set(error, ERROR_FAILED, "is not UTF-8 text; if it is a %s, save it as that", kind);
        free(text);
        text = NULL;
    }
    file_close(&file);
    return text;
}

// What word processors and web pages put in place of plain characters, and look just like them.
static bool has_lookalike(const char *text) {
    while (*text) {
        uint32_t code = text_next_character(&text);
        bool is_space = code == 0xA0 || (code >= 0x2000 && code <= 0x200B) || code == 0x202F;
        bool is_dash = (code >= 0x2010 && code <= 0x2015) || code == 0x2212;
        bool is_quote = code >= 0x2018 && code <= 0x201F;
        if (is_space || is_dash || is_quote)
            return true;
    }
    return false;
}

bool words_fail_on_line(int line, Error *error) {
    if (has_lookalike(error->text))
        text_append(error->text, sizeof error->text,
                    "; it has a typographic dash, quote or space, so type that again");
    char place[32];
    snprintf(place, sizeof place, "line %d", line);
    return fail_in(error, place);
}

// Splitting

typedef struct {
    const char *at;
    int line;
    char *word; // with room for the whole text
    size_t length;
} Splitter;

// The end of the text is none of them.
static bool is_one_of(char character, const char *set) {
    return character != '\0' && strchr(set, character);
}

static bool ends_line(char character) {
    return character == '\0' || is_one_of(character, LINE_ENDS);
}

// Three octal digits, as word_print writes them; else 0.
static char octal_at(const char *text) {
    if (strspn(text, "01234567") < 3 || text[0] > '3')
        return 0;
    return (char)((text[0] - '0') << 6 | (text[1] - '0') << 3 | (text[2] - '0'));
}

static bool is_at_server(const Splitter *splitter) {
    const char *at = splitter->at;
    if (splitter->length > 0 || !text_starts_with(at, "\\\\"))
        return false;
    return text_is_letter(at[2]) || is_one_of(at[2], "0123456789");
}

static void take_character(Splitter *splitter, const char *escapable) {
    if (splitter->at[0] == '\\' && is_one_of(splitter->at[1], escapable) && !is_at_server(splitter))
        splitter->at++;
    splitter->word[splitter->length++] = *splitter->at++;
}

// It is at '...', "..." or $'...'.
static bool take_quoted(Splitter *splitter, Error *error) {
    bool has_codes = *splitter->at == '$';
    splitter->at += has_codes;
    char quote = *splitter->at++;
    while (*splitter->at != quote) {
        if (ends_line(*splitter->at))
            return fail_usage(error,
                              "line %d: a %c is not closed; if it is part of a name, put the name "
                              "in %s quotes",
                              splitter->line, quote, quote == '"' ? "single" : "double");
        if (has_codes && *splitter->at == '\\' && octal_at(splitter->at + 1)) {
            splitter->word[splitter->length++] = octal_at(splitter->at + 1);
            splitter->at += 4;
        } else {
            take_character(splitter, quote == '"' ? "\"\\$`" : has_codes ? "'\\" : "");
        }
    }
    splitter->at++;
    return true;
}

// A command that was pasted in may have a backslash at the end of each line.
static bool is_continuation(const char *at) {
    return at[0] == '\\' && ends_line(at[1 + strspn(at + 1, BLANKS)]);
}

static bool take_word(Splitter *splitter, Words *words, Error *error) {
    splitter->length = 0;
    while (!ends_line(*splitter->at) && !is_one_of(*splitter->at, BLANKS) &&
           !is_continuation(splitter->at)) {
        bool is_quote = is_one_of(*splitter->at, "'\"") || text_starts_with(splitter->at, "$'");
        if (!is_quote)
            take_character(splitter, " '\"\\#$()&;");
        else if (!take_quoted(splitter, error))
            return false;
    }
    splitter->word[splitter->length] = '\0';
    size_t count = (size_t)words->texts.count;
    if (!reserve(&words->lines, &words->line_capacity, count + 1, sizeof(int), error))
        return false;
    words->lines[count] = splitter->line;
    return paths_add(&words->texts, splitter->word, error);
}

static bool take_comment(Splitter *splitter, Words *words, Error *error) {
    size_t length = strcspn(splitter->at, LINE_ENDS);
    memcpy(splitter->word, splitter->at, length);
    splitter->word[length] = '\0';
    splitter->at += length;
    return paths_add(&words->comments, splitter->word, error);
}

static bool take_all(Splitter *splitter, Words *words, Error *error) {
    while (*splitter->at) {
        const char *at = splitter->at;
        if (is_one_of(*at, BLANKS LINE_ENDS) || is_continuation(at)) {
            splitter->line += at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
            splitter->at++;
        } else if (*at == '#' ? !take_comment(splitter, words, error)
                              : !take_word(splitter, words, error)) {
            return false;
        }
    }
    return true;
}

bool words_split(Words *words, const char *text, Error *error) {
    *words = (Words){0};
    Splitter splitter = {.at = text + text_byte_order_mark(text),
                         .line = 1,
                         .word = allocate(strlen(text) + 1, 1, error)};
    if (!splitter.word)
        return false;
    bool ok = take_all(&splitter, words, error);
    free(splitter.word);
    return ok;
}

void words_free(Words *words) {
    paths_free(&words->texts);
    paths_free(&words->comments);
    free(words->lines);
    *words = (Words){0};
}
