#include "platform/output.h"

#include <errno.h>

#include "base/memory.h"
#include "base/paths.h"
#include "base/text.h"
#include "platform/draft.h"
#include "platform/file.h"
#include "platform/threads.h"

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
static Lock pending_lock = LOCK_INITIALISER;
static Draft *pending;
static unsigned drafts_made;

static bool fail_to_write(const char *path, int cause, Error *error) {
    const char *remedy = cause == ENOENT ? "; create the folder first" : "";
    return fail(error, "%s: cannot write: %s%s", path, draft_cause_text(cause), remedy);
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
    int cause = draft_check_place(path);
    if (cause == CAUSE_NOT_A_FILE)
        return fail(error, "%s: cannot write: it is not a regular file", path);
    if (outputs_is_input(outputs, path))
        return fail(error, "%s: is one of the inputs; choose another name for the output", path);
    if (cause != 0)
        return fail_to_write(path, cause, error);
    return true;
}

// Call with pending_lock held. The name is new, and on POSIX hidden.
static bool create_temporary(Draft *draft, Error *error) {
    if (!draft->name || !draft->place)
        return fail_memory(error);
    Path path;
    do {
        path = path_without_name(draft->place);
        text_append(path.text, sizeof path.text, ".terramorph-%ld-%u.part", draft_process_id(),
                    drafts_made++);
        draft->stream = draft_create(path.text, draft->place);
    } while (!draft->stream && errno == EEXIST);
    if (!draft->stream)
        return fail_to_write(draft->name, errno, error);
    draft->temporary = text_copy(path.text);
    if (!draft->temporary) {
        file_remove(path.text);
        return fail_memory(error);
    }
    return true;
}

static bool close_draft(Draft *draft, Error *error) {
    if (!draft || !draft->stream)
        return true;
    int cause = draft_flush(draft->stream);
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
    *draft = (Draft){.name = text_copy(path),
                     .place = text_copy(draft_follow_links(path).text),
                     .older = outputs->newest};
    outputs->newest = draft;

    lock_take(&pending_lock);
    draft->next_pending = pending;
    pending = draft;
    bool ok = create_temporary(draft, error);
    lock_release(&pending_lock);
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

static bool put_in_place(Draft *draft, Error *error) {
    if (draft->is_removal) {
        if (!file_remove(draft->name) && errno != ENOENT)
            return fail_to_write(draft->name, errno, error);
        return true;
    }
    int cause = draft_move(draft->temporary, draft->place);
    if (cause != 0)
        return fail_to_write(draft->name, cause, error);
    free(draft->temporary);
    draft->temporary = NULL;
    return true;
}

// Call with pending_lock held.
static bool put_all_in_place(Outputs *outputs, Error *error) {
    for (Draft *draft = outputs->newest; draft; draft = draft->older)
        if (!put_in_place(draft, error))
            return false;
    return true;
}

bool outputs_commit(Outputs *outputs, Error *error) {
    if (!close_draft(outputs->newest, error))
        return false;
    lock_take(&pending_lock);
    bool ok = put_all_in_place(outputs, error);
    lock_release(&pending_lock);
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
        file_remove(draft->temporary);
    free(draft->name);
    free(draft->place);
    free(draft->temporary);
    free(draft);
}

void outputs_discard(Outputs *outputs) {
    lock_take(&pending_lock);
    while (outputs->newest) {
        Draft *draft = outputs->newest;
        outputs->newest = draft->older;
        remove_draft(draft);
    }
    lock_release(&pending_lock);
}

void outputs_abandon_all(void) {
    lock_take(&pending_lock);
    for (Draft *draft = pending; draft; draft = draft->next_pending)
        if (draft->temporary)
            file_remove(draft->temporary);
}
