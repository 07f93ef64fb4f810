#define _XOPEN_SOURCE 700
#include "platform/output.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/paths.h"
#include "base/text.h"
#include "platform/file.h"

enum { MAX_LINKS = 40 };

struct Draft {
    char *name;      // as the user gave it
    char *place;     // the same, through any symbolic link
    char *temporary; // NULL until it exists, and once it is renamed
    FILE *stream;
    bool is_removal;     // committing it removes the file of that name
    Draft *older;        // in its set
    Draft *next_pending; // in the process
};

// The drafts of the whole process, which an interrupt removes from another thread.
static pthread_mutex_t pending_lock = PTHREAD_MUTEX_INITIALIZER;
static Draft *pending;
static unsigned drafts_made;

static bool fail_to_write(const char *path, int cause, Error *error) {
    const char *remedy = cause == ENOENT ? "; create the folder first" : "";
    return fail(error, "%s: cannot write: %s%s", path, strerror(cause), remedy);
}

bool outputs_is_input(const Outputs *outputs, const char *path) {
    if (!outputs->inputs)
        return false;
    for (int i = 0; i < outputs->inputs->count; i++)
        if (file_same(path, outputs->inputs->items[i]))
            return true;
    return false;
}

static bool check_place(const Outputs *outputs, const char *path, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0) {
        if (errno == ENOENT)
            return true;
        return fail_to_write(path, errno, error);
    }
    if (!S_ISREG(status.st_mode))
        return fail(error, "%s: cannot write: it is not a regular file", path);
    if (outputs_is_input(outputs, path))
        return fail(error, "%s: is one of the inputs; choose another name for the output", path);
    if (access(path, W_OK) != 0)
        return fail_to_write(path, errno, error);
    return true;
}

// Where a name leads through symbolic links, even if nothing is there yet. For free().
static char *follow_links(const char *path) {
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
    return text_copy(place.text);
}

// Creates a hidden file with a new name in the folder of `place`, and returns as open() does.
static int open_beside(const char *place, Path *path) {
    int folder_length = (int)(path_name(place) - place);
    for (;;) {
        snprintf(path->text, sizeof path->text, "%.*s.terramorph-%ld-%u.part", folder_length, place,
                 (long)getpid(), drafts_made++);
        int descriptor = open(path->text, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

// Call with pending_lock held. It takes the permissions of the file that it will replace.
static bool create_temporary(Draft *draft, Error *error) {
    if (!draft->name || !draft->place)
        return fail_memory(error);
    Path path;
    int descriptor = open_beside(draft->place, &path);
    if (descriptor < 0)
        return fail_to_write(draft->name, errno, error);
    struct stat old;
    if (stat(draft->place, &old) == 0)
        fchmod(descriptor, old.st_mode & 0777);
    draft->temporary = text_copy(path.text);
    if (draft->temporary)
        draft->stream = fdopen(descriptor, "wb");
    if (!draft->stream) {
        close(descriptor);
        unlink(path.text);
        return fail_memory(error);
    }
    return true;
}

// A stream remembers that a write failed, but not why. Another write meets the same cause.
static int cause_of_failure(FILE *stream) {
    static const char block[1 << 16];
    return write(fileno(stream), block, sizeof block) < 0 ? errno : EIO;
}

static bool close_draft(Draft *draft, Error *error) {
    if (!draft || !draft->stream)
        return true;
    int cause = 0;
    if (fflush(draft->stream) != 0 || fsync(fileno(draft->stream)) != 0)
        cause = errno;
    else if (ferror(draft->stream))
        cause = cause_of_failure(draft->stream);
    if (fclose(draft->stream) != 0 && cause == 0)
        cause = errno;
    draft->stream = NULL;
    if (cause != 0)
        return fail_to_write(draft->name, cause, error);
    return true;
}

FILE *outputs_open(Outputs *outputs, const char *path, Error *error) {
    if (!close_draft(outputs->newest, error))
        return NULL;
    if (!check_place(outputs, path, error))
        return NULL;
    Draft *draft = allocate(1, sizeof *draft, error);
    if (!draft)
        return NULL;
    *draft =
        (Draft){.name = text_copy(path), .place = follow_links(path), .older = outputs->newest};
    outputs->newest = draft;

    pthread_mutex_lock(&pending_lock);
    draft->next_pending = pending;
    pending = draft;
    bool ok = create_temporary(draft, error);
    pthread_mutex_unlock(&pending_lock);
    return ok ? draft->stream : NULL;
}

const char *outputs_draft_path(const Outputs *outputs) {
    return outputs->newest->temporary;
}

double outputs_size(const Outputs *outputs) {
    double bytes = 0;
    for (const Draft *draft = outputs->newest; draft; draft = draft->older)
        bytes += (double)file_stamp(draft->temporary).size;
    return bytes;
}

void outputs_withdraw(Outputs *outputs) {
    outputs->newest->is_removal = true;
}

bool outputs_outdate(Outputs *outputs, const char *path, Error *error) {
    if (!file_exists(path))
        return true;
    if (!outputs_open(outputs, path, error))
        return false;
    outputs_withdraw(outputs);
    return true;
}

static bool put_in_place(Draft *draft) {
    if (draft->is_removal)
        return unlink(draft->name) == 0 || errno == ENOENT;
    if (rename(draft->temporary, draft->place) != 0)
        return false;
    free(draft->temporary);
    draft->temporary = NULL;
    return true;
}

// Call with pending_lock held.
static bool put_all_in_place(Outputs *outputs, Error *error) {
    for (Draft *draft = outputs->newest; draft; draft = draft->older)
        if (!put_in_place(draft))
            return fail_to_write(draft->name, errno, error);
    return true;
}

bool outputs_commit(Outputs *outputs, Error *error) {
    if (!close_draft(outputs->newest, error))
        return false;
    pthread_mutex_lock(&pending_lock);
    bool ok = put_all_in_place(outputs, error);
    pthread_mutex_unlock(&pending_lock);
    return ok;
}

// Call with pending_lock held.
static void remove_draft(Draft *draft) {
    Draft **link = &pending;
    while (*link != draft)
        link = &(*link)->next_pending;
    *link = draft->next_pending;
    if (draft->stream)
        fclose(draft->stream);
    if (draft->temporary)
        unlink(draft->temporary);
    free(draft->name);
    free(draft->place);
    free(draft->temporary);
    free(draft);
}

void outputs_discard(Outputs *outputs) {
    pthread_mutex_lock(&pending_lock);
    while (outputs->newest) {
        Draft *draft = outputs->newest;
        outputs->newest = draft->older;
        remove_draft(draft);
    }
    pthread_mutex_unlock(&pending_lock);
}

void outputs_abandon_all(void) {
    pthread_mutex_lock(&pending_lock);
    for (Draft *draft = pending; draft; draft = draft->next_pending)
        if (draft->temporary)
            unlink(draft->temporary);
}
