// The system calls behind platform/output.c. A cause is an errno, and 0 is success.
#pragma once

#include <stdio.h>

#include "base/paths.h"

// A cause that is no errno: the name is that of a folder, a pipe or a device.
enum { CAUSE_NOT_A_FILE = -1 };

// Any other cause, in words. They last until this thread's next call.
const char *draft_cause_text(int cause);

// Why a file could not be written or replaced. It need not exist.
int draft_check_place(const char *path);

// Where a name leads through symbolic links.
Path draft_follow_links(const char *path);

long draft_process_id(void);

// Makes a new file that is to replace `place`, and that can be removed while it is open. NULL with
// errno set, which is EEXIST if the name is taken.
FILE *draft_create(const char *path, const char *place);

// Sees it onto the disk. It also gives the cause of any earlier write that failed.
int draft_flush(FILE *stream);

// Renames it, in place of any old file.
int draft_move(const char *path, const char *place);
