#include "platform/shell.h"

#include "base/quote.h"

int shell_clean_arguments(int count, char **arguments) {
    (void)arguments;
    return count;
}

Path path_from_user(const char *path) {
    return path_of(path);
}

bool shell_add_matches(Paths *paths, const char *word, Error *error) {
    return paths_add(paths, word, error);
}

void shell_print_word(FILE *file, const char *text) {
    word_print(file, text);
}
