// Text as the words of a command line, both ways. The quoting is a shell's, but nothing is ever
// expanded, a quote ends on its own line, and a backslash before a letter is part of the word.
// So are the two that start \\server\share.
#pragma once

#include "base/paths.h"
#include "base/quote.h"

// Zero is none.
typedef struct {
    Paths texts;
    int *lines; // of each, from 1
    size_t line_capacity;
    Paths comments; // each from its # to the end of the line
} Words;

// The text of a small file, for free(). Errors say what `kind` of file it is not, such as "scene".
char *words_read_file(const char *path, const char *kind, Error *error);

// Puts the line before an error that one of its words has caused. It is false.
bool words_fail_on_line(int line, Error *error);

// Errors give the line and the cause. Whether or not it succeeds, call words_free.
bool words_split(Words *words, const char *text, Error *error);
void words_free(Words *words);
