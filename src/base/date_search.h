// Finds the date in the name of a file. Where a name can be read in two ways, it does not guess.
#pragma once

#include <stddef.h>

#include "base/date.h"

typedef enum {
    SEARCH_NONE,
    SEARCH_FOUND,
    SEARCH_UNCLEAR, // something like a date, such as 01-06-2019, June2019 or 20190631
    SEARCH_SEVERAL, // two that differ
} SearchOutcome;

typedef struct {
    SearchOutcome outcome;
    Date date;  // if it is found, and then it exists
    size_t end; // of the date, in the path
} DateSearch;

// Takes 2019-06-01 with any of "-_./ " between its parts, 20190601 with or without a time, 2019-06,
// 201906 and 2019. It looks in the last part of the path, and while it finds nothing, takes in one
// more folder.
DateSearch date_search(const char *path);
