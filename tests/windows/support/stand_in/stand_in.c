// Stands in for ffmpeg. It writes its arguments, one to a line, to the file "arguments", and copies
// its input to the file that a last argument of "file:NAME" names. Like ffmpeg, it opens that with
// the C library, and so does not let it be removed. With STAND_IN_SAYS set, it says that and fails.
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int copy_input(const char *path) {
    FILE *out = fopen(path, "wb");
    if (!out)
        return EXIT_FAILURE;
    _setmode(_fileno(stdin), _O_BINARY);
    char block[4096];
    for (size_t count; (count = fread(block, 1, sizeof block, stdin)) > 0;)
        fwrite(block, 1, count, out);
    return fclose(out) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    const char *complaint = getenv("STAND_IN_SAYS");
    if (complaint) {
        fprintf(stderr, "%s\nand more\n", complaint);
        return EXIT_FAILURE;
    }
    FILE *list = fopen("arguments", "wb");
    if (!list)
        return EXIT_FAILURE;
    for (int i = 1; i < argc; i++)
        fprintf(list, "%s\n", argv[i]);
    fclose(list);
    const char *last = argv[argc - 1];
    return strncmp(last, "file:", 5) == 0 ? copy_input(last + 5) : EXIT_SUCCESS;
}
