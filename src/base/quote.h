// Text as one word of a command line.
#pragma once

#include <stdio.h>

// So that a POSIX shell and words_split both read it back, and on one line.
void word_print(FILE *file, const char *text);

// PowerShell's sign that the rest of a line is not for it. cmd passes it on as a word.
#define STOP_PARSING "--%"

// So that cmd and PowerShell both pass it to a program as text. It may come after a STOP_PARSING,
// which the program must drop. No spelling of a double quote is safe in both, so that becomes two
// apostrophes; and a control character becomes a space.
void word_print_for_windows(FILE *file, const char *text);
