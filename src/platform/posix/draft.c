#define _XOPEN_SOURCE 700
#include "platform/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

enum { MAX_LINKS = 40 };

const char *draft_cause_text(int cause) {
    return strerror(cause);
}

int draft_check_place(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == ENOENT ? 0 : errno;
    if (!S_ISREG(status.st_mode))
        return CAUSE_NOT_A_FILE;
    return access(path, W_OK) == 0 ? 0 : errno;
}

// Even if nothing is there yet.
Path draft_follow_links(const char *path) {
    Path place = path_of(path);
    for (int links = 0; links < MAX_LINKS; links++) {
        char target[PATH_SIZE];
        ssize_t length = readlink(place.text, target, sizeof target);
        if (length <= 0)
            break;
        // A relative target replaces only the name of the link.
        ptrdiff_t kept = *target == '/' ? 0 : path_name(place.text) - place.text;
        place.text[kept] = '\0';
        text_append(place.text, sizeof place.text, "%.*s", (int)length, target);
    }
    return place;
}

long draft_process_id(void) {
    return getpid();
}

// It takes the permissions of the file that it will replace.
FILE *draft_create(const char *path, const char *place) {
    int descriptor = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return NULL;
    struct stat old;
    if (stat(place, &old) == 0)
        fchmod(descriptor, old.st_mode & 0777);
    FILE *stream = fdopen(descriptor, "wb");
    if (!stream) {
        close(descriptor);
        unlink(path);
        errno = ENOMEM;
    }
    return stream;
}

// A stream remembers that a write failed, but not why. Another write meets the same cause.
static int cause_of_failure(FILE *stream) {
    static const char block[1 << 16];
    return write(fileno(stream), block, sizeof block) < 0 ? errno : EIO;
}

int draft_flush(FILE *stream) {
    if (fflush(stream) != 0 || fsync(fileno(stream)) != 0)
        return errno;
    return ferror(stream) ? cause_of_failure(stream) : 0;
}

int draft_move(const char *path, const char *place) {
    return rename(path, place) == 0 ? 0 : errno;
}
