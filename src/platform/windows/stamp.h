// What file.c lends to reader.c.
#pragma once

#include "platform/file.h"

// Of an open HANDLE. All zero if it has none.
FileStamp stamp_of_handle(void *handle);
